package poolkit

import "sync/atomic"

const firstRingSize = 64

// leastWorthAwaiting is the shortest queue for awaitDraining. Workers empty a
// shorter one and go to sleep before its submitter has looked again.
const leastWorthAwaiting = 100

// A fifo is a ring that is replaced by a larger one each time it fills, until
// it reaches the capacity.
//
// Submitters and workers use the ring directly, without the pool's lock. A ring
// that is being replaced refuses them, which sends them to the lock and to the
// methods below.
type fifo struct {
	ring     atomic.Pointer[ring]
	capacity int
}

func (f *fifo) init(capacity int) {
	f.capacity = capacity
	f.ring.Store(newRing(min(capacity, firstRingSize)))
}

func (f *fifo) push(j job, _ int8) bool {
	old := f.ring.Load()
	if old.push(j) {
		return true
	}
	if int(old.limit) == f.capacity {
		return false
	}
	grown := newRing(min(f.capacity, 2*int(old.limit)))
	old.freeze(func(waiting job) { grown.push(waiting) })
	grown.push(j)
	f.ring.Store(grown)
	return true
}

// refusedAsFull reports whether a push that r has just refused found the whole
// queue full.
func (f *fifo) refusedAsFull(r *ring) bool { return int(r.limit) == f.capacity && !r.isSealed() }

func (f *fifo) pop() (job, bool) {
	r := f.ring.Load()
	for attempt := 0; ; attempt++ {
		if j, ok := r.pop(); ok || r.len() == 0 {
			return j, ok
		}
		backOff(attempt)
	}
}

// awaitDraining waits some microseconds for a full queue to become half empty,
// and gives up with false if it does not shrink that fast. That is cheaper than
// blocking, or than filling the first little room and blocking again.
func (f *fifo) awaitDraining() bool {
	if f.capacity < leastWorthAwaiting {
		return false
	}
	length := f.len()
	for round := 2; length > f.capacity/2 && round <= spinDoublings+2; round++ {
		spin(round)
		before := length
		if length = f.len(); before-length < 1<<round/2 { // slower than about 300 ns a job
			return false
		}
	}
	return true
}

func (f *fifo) evict(int8) (job, bool) { return f.pop() }

func (f *fifo) len() int { return f.ring.Load().len() }

func (f *fifo) drain() []job {
	jobs := make([]job, 0, f.len())
	f.ring.Load().freeze(func(j job) { jobs = append(jobs, j) })
	empty := newRing(1)
	empty.seal()
	f.ring.Store(empty)
	return jobs
}
