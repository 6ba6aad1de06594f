package poolkit

// A Queue says how tasks wait for a worker. It is only a description, so many
// pools can be made from one. Its memory grows with the longest backlog so far,
// not with the capacity.
type Queue struct {
	kind     queueKind
	capacity int
}

type queueKind uint8

const (
	noQueue queueKind = iota
	fifoQueue
	priorityQueue
	handoffQueue
)

// FIFO is a first-in-first-out queue of exactly n tasks, from 1 to 1,000,000.
func FIFO(n int) Queue { return Queue{fifoQueue, n} }

// PriorityQueue is a queue of exactly n tasks, from 1 to 1,000,000, that serves
// the highest [WithPriority] first, and equal priorities in order of arrival.
//
// Tasks age, so none starves: one that has watched four times the backlog's
// peak length start ahead of it (and at least 64 tasks) goes next.
func PriorityQueue(n int) Queue { return Queue{priorityQueue, n} }

// Handoff is no queue at all: a task goes straight to a worker, or the pool is
// full.
func Handoff() Queue { return Queue{kind: handoffQueue} }

// A backlog stores waiting jobs. Its methods need the pool's lock.
type backlog interface {
	// push reports false only if the backlog was full at some instant.
	push(j job, priority int8) bool
	// pop reports false only if the backlog was empty at some instant.
	pop() (job, bool)
	// evict removes the job that DiscardOldest drops in favour of a newcomer
	// of the given priority, and reports false if there is none.
	evict(priority int8) (job, bool)
	len() int
	// drain removes every job, in serving order, and frees the storage.
	drain() []job
}

// noBacklog is the backlog of a Handoff queue.
type noBacklog struct{}

func (noBacklog) push(job, int8) bool    { return false }
func (noBacklog) pop() (job, bool)       { return job{}, false }
func (noBacklog) evict(int8) (job, bool) { return job{}, false }
func (noBacklog) len() int               { return 0 }
func (noBacklog) drain() []job           { return nil }
