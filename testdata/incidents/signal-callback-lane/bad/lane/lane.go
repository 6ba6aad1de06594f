// Package lane runs callbacks one at a time.
package lane

import (
	"sync"
)

// Lane runs callbacks in the order posted.
type Lane struct {
	mu       sync.Mutex
	todo     []func()
	draining bool
}

// New returns an idle lane.
func New() *Lane {
	l := &Lane{}
	return l
}

// Post schedules f.
func (l *Lane) Post(f func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.todo = append(l.todo, f) // fault: unboundedqueue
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
		l.mu.Unlock()
		f()
	}
}
