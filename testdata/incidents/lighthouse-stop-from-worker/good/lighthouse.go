package lighthouse

import (
	"errors"
	"net"
	"sync"
)

type Relay struct {
	flashes chan string
	quit    chan struct{}
	once    sync.Once
	wg      sync.WaitGroup
}

func Start(n int, send func(string) error) *Relay {
	r := &Relay{flashes: make(chan string, 32), quit: make(chan struct{})}
	for range n {
		r.wg.Go(func() { r.work(send) })
	}
	return r
}

func (r *Relay) work(send func(string) error) {
	for {
		select {
		case f := <-r.flashes:
			if errors.Is(send(f), net.ErrClosed) {
				r.signal()
			}
		case <-r.quit:
			return
		}
	}
}

func (r *Relay) Flash(f string) {
	select {
	case r.flashes <- f:
	case <-r.quit:
	}
}

func (r *Relay) signal() { r.once.Do(func() { close(r.quit) }) }

func (r *Relay) Stop() {
	r.signal()
	r.wg.Wait()
}
