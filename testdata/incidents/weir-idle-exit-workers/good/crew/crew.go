package crew

import (
	"time"
)

type Crew struct {
	work  chan func()
	seats chan struct{}
}

func New() *Crew {
	return &Crew{work: make(chan func()), seats: make(chan struct{}, 64)}
}

func (c *Crew) Do(f func()) {
	select {
	case c.work <- f:
	case c.seats <- struct{}{}:
		go c.loop(f)
	}
}

func (c *Crew) loop(f func()) {
	defer func() { <-c.seats }()
	for {
		f()
		select {
		case f = <-c.work:
		case <-time.After(10 * time.Second):
			return
		}
	}
}
