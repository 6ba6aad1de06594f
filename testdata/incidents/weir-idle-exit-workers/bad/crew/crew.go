package crew

import (
	"time"
)

type Crew struct {
	work chan func()
}

func New() *Crew {
	return &Crew{work: make(chan func())}
}

func (c *Crew) Do(f func()) {
	select {
	case c.work <- f:
	default:
		go c.loop(f)
	}
}

func (c *Crew) loop(f func()) {
	for {
		f()
		select {
		case f = <-c.work:
		case <-time.After(10 * time.Second):
			return
		}
	}
}
