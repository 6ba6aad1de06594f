package poolkit

import (
	"math/bits"
	"sync/atomic"
)

// sealed, set in a ring's tail or head, stops pushes or pops for good.
const sealed = 1 << 62

// cacheLinePad keeps fields that different cores write out of each other's way.
type cacheLinePad [128]byte

// A ring is a bounded queue for many producers and consumers, with no lock. An
// operation claims a position by advancing tail or head, and then completes by
// advancing its slot's turn.
type ring struct {
	slots []slot // a power of two, at least 2 and at least limit
	limit int64  // tail - head never exceeds it

	_        cacheLinePad
	tail     atomic.Int64
	headSeen atomic.Int64 // some past head, which spares producers the consumers' cache line
	_        cacheLinePad
	head     atomic.Int64
	_        cacheLinePad
}

type slot struct {
	turn atomic.Int64 // n: free for position n; n+1: holds position n
	job  job
}

func newRing(limit int) *ring {
	r := &ring{slots: make([]slot, max(2, 1<<bits.Len(uint(limit-1)))), limit: int64(limit)}
	for i := range r.slots {
		r.slots[i].turn.Store(int64(i))
	}
	return r
}

func (r *ring) slot(position int64) *slot { return &r.slots[position&int64(len(r.slots)-1)] }

// push reports false if the ring is sealed or holds limit jobs. It waits out a
// consumer that has claimed a slot and not yet freed it, since that is room.
func (r *ring) push(j job) bool {
	for attempt := 0; ; attempt++ {
		tail := r.tail.Load()
		if tail-r.headSeen.Load() >= r.limit { // a sealed tail is far past any limit
			head := r.head.Load() &^ sealed
			if tail-head >= r.limit {
				return false
			}
			r.headSeen.Store(head)
		}
		if s := r.slot(tail); s.turn.Load() == tail && r.tail.CompareAndSwap(tail, tail+1) {
			s.job = j
			s.turn.Store(tail + 1)
			return true
		}
		backOff(attempt)
	}
}

// pop reports false if the ring is empty or its head is sealed, and also if the
// first job is still being written.
func (r *ring) pop() (job, bool) {
	for attempt := 0; ; attempt++ {
		head := r.head.Load()
		s := r.slot(head)
		turn := s.turn.Load()
		if turn <= head { // a sealed head is far past any turn
			return job{}, false
		}
		if turn == head+1 && r.head.CompareAndSwap(head, head+1) {
			j := s.job
			s.job = job{}
			s.turn.Store(head + int64(len(r.slots)))
			return j, true
		}
		backOff(attempt)
	}
}

// len counts claimed positions. It is exact for a ring at rest, and zero only
// if the ring was empty at some instant.
func (r *ring) len() int {
	head := r.head.Load() &^ sealed
	return int(min(r.tail.Load()&^sealed-head, r.limit))
}

// seal makes every later push fail.
func (r *ring) seal() { r.tail.Or(sealed) }

func (r *ring) isSealed() bool { return r.tail.Load()&sealed != 0 }

// freeze makes every later push and pop fail, and yields the jobs that remain.
func (r *ring) freeze(yield func(job)) {
	r.seal()
	r.head.Or(sealed)
	for position, end := r.head.Load()&^sealed, r.tail.Load()&^sealed; position < end; position++ {
		s := r.slot(position)
		for attempt := 0; s.turn.Load() != position+1; attempt++ {
			backOff(attempt)
		}
		yield(s.job)
	}
}
