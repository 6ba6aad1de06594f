// Package lane runs callbacks one at a time.
package lane

import (
	"sync"
)

// Lane runs callbacks in the order posted.
type Lane struct {
	mu       sync.Mutex
	room     *sync.Cond
	todo     []func()
	draining bool
}

// New returns an idle lane.
func New() *Lane {
	l := &Lane{}
	l.room = sync.NewCond(&l.mu)
	return l
}

// Post schedules f.
func (l *Lane) Post(f func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.todo) >= 256 {
		l.room.Wait()
	}
	l.todo = append(l.todo, f)
	if !l.draining {
		l.draining = true
		go l.drain()
	}
}

func (l *Lane) drain() {
	for {
		l.mu.Lock()
		if len(l.todo) == 0 {
			l.draining = false
			l.mu.Unlock()
			return
		}
		f := l.todo[0]
		l.todo = l.todo[1:]
		l.room.Signal()
		l.mu.Unlock()
		f()
	}
}
