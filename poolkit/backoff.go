package poolkit

import (
	"runtime"
	"sync"
)

// spinDoublings takes spin from about 0.15 µs to about 10 µs.
const spinDoublings = 6

// spin passes time without touching shared memory. Each step waits for a
// multiplication, because an empty loop's speed depends on its alignment.
func spin(round int) {
	x := uint64(round)
	for range 160 << min(round, spinDoublings) {
		x *= x
	}
	runtime.KeepAlive(x)
}

// backOff follows a lost race on a ring, or waits for an operation that is a few
// instructions from complete. Staying away lets the other goroutine keep its
// cache lines, which is faster than taking turns. That one never blocks, but it
// may have been preempted.
func backOff(attempt int) {
	if spin(attempt); attempt > spinDoublings {
		runtime.Gosched()
	}
}

// A backOffMutex is a mutex for short, hot sections. A goroutine that finds it
// taken stays away for a while, as in backOff, before it queues up.
type backOffMutex struct{ sync.Mutex }

func (m *backOffMutex) Lock() {
	for round := 3; !m.TryLock(); round++ {
		if round > spinDoublings+2 {
			m.Mutex.Lock()
			return
		}
		spin(round)
	}
}
