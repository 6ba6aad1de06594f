package violin

import (
	"sync"
)

type Index struct {
	Build  func()
	mu     sync.Mutex
	flight chan struct{}
}

func (x *Index) Watch(changes <-chan string) {
	for range changes {
		if done, leader := x.join(); leader {
			go x.lead(done)
		}
	}
}

func (x *Index) join() (chan struct{}, bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.flight != nil {
		return x.flight, false
	}
	x.flight = make(chan struct{})
	return x.flight, true
}

func (x *Index) lead(done chan struct{}) {
	x.Build()
	x.mu.Lock()
	x.flight = nil
	x.mu.Unlock()
	close(done)
}
