package poolkit

import "context"

// A Policy decides what happens to a task that finds the pool full. It is a
// [StandardPolicy] or a [PolicyFunc]. A pool that is shut down applies no policy
// and returns [ErrShutdown].
type Policy interface {
	// applyAndUnlock is called with the lock of the full pool held.
	applyAndUnlock(ctx context.Context, p *Pool, j job, priority int8) error
}

// A StandardPolicy is one of the five built-in policies.
type StandardPolicy uint8

const (
	// Abort refuses the task with [ErrRejected].
	Abort StandardPolicy = iota
	// CallerRuns runs the task in the submit call, which slows the submitter.
	CallerRuns
	// Discard drops the task and returns nil. Its future ends with
	// [ErrDiscarded].
	Discard
	// DiscardOldest drops the oldest queued task to make room. A
	// [PriorityQueue] drops the oldest of its least urgent tasks, or the new
	// task if that is less urgent still.
	DiscardOldest
	// Block waits for room, the end of the submitter's context, or shutdown.
	Block
)

// isStandard is policy == want, without the runtime's comparison of interfaces.
func isStandard(policy Policy, want StandardPolicy) bool {
	standard, ok := policy.(StandardPolicy)
	return ok && standard == want
}

// isPatient reports whether a submit under policy would rather wait than fail.
func isPatient(policy Policy) bool {
	_, forMember := policy.(memberPolicy)
	return forMember || isStandard(policy, Block)
}

func (s StandardPolicy) applyAndUnlock(ctx context.Context, p *Pool, j job, priority int8) error {
	switch s {
	case CallerRuns:
		p.enterGuestAndUnlock()
		defer p.leaveGuest()
		p.runOnCaller(j)
	case Discard:
		p.unlock()
		j.task.abandon(p, p.errDiscarded)
	case DiscardOldest:
		dropped := p.displace(j, priority)
		p.enterGuestAndUnlock()
		defer p.leaveGuest()
		abandonAll(p, dropped, p.errDiscarded)
	case Block:
		err := p.blockAndUnlock(ctx, j, priority)
		if err != nil && err != p.errShutdown {
			p.rejected.add()
		}
		return err
	default:
		p.unlock()
		return p.reject()
	}
	return nil
}

// displace queues j at the cost of other jobs, and returns those. There can be
// several, because submitters that need no lock may take the room first.
func (p *Pool) displace(j job, priority int8) (dropped []job) {
	for {
		victim, ok := p.queue.evict(priority)
		if ok {
			dropped = append(dropped, victim)
		}
		if p.queue.push(j, priority) {
			return dropped
		}
		if !ok && p.config.Queue.kind == priorityQueue {
			return append(dropped, j)
		}
	}
}

// abandonAll abandons every job, even if a hook that it reaches calls Goexit.
func abandonAll(p *Pool, jobs []job, cause error) {
	next := 0
	defer func() {
		if next < len(jobs) {
			abandonAll(p, jobs[next:], cause)
		}
	}()
	for next < len(jobs) {
		next++
		jobs[next-1].task.abandon(p, cause)
	}
}

func (p *Pool) runOnCaller(j job) {
	defer j.task.settle()
	j.task.run(p.guest, j)
}

// A PolicyFunc is a policy of the user's own. It runs in the submit call, with
// the submitter's context, the task, and the state of the full pool, and the
// submit returns its error.
//
// It may call [Task.Run] or [Task.MoveTo]. If it calls neither and returns nil,
// the task counts as discarded, and its future ends with [ErrDiscarded].
type PolicyFunc func(ctx context.Context, task Task, stats Stats) error

func (f PolicyFunc) applyAndUnlock(ctx context.Context, p *Pool, j job, priority int8) error {
	stats := p.stats()
	p.enterGuestAndUnlock()
	defer p.leaveGuest()

	t := &ticket{job: j, ctx: ctx, priority: priority, refusedBy: p}
	t.deciding.Store(true)
	err := f(ctx, Task{t}, stats)
	ranHere := !t.deciding.Swap(false)
	switch {
	case ranHere:
	case err == nil && t.drop():
		j.task.abandon(p, p.errDiscarded)
	default:
		p.rejected.add()
	}
	return err
}
