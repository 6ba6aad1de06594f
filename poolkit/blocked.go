package poolkit

import "context"

// A submitter waits for room under the Block policy. Whoever finds the room
// admits its job, so submitters get in in the order in which they blocked.
type submitter struct {
	link      link[submitter]
	nextWoken *submitter
	wake      chan struct{}

	job      job
	priority int8
	err      error
	relays   bool // whether it must clear Pool.wakingSubmitter
}

// blockAndUnlock waits until j is admitted, ctx ends, or the pool shuts
// down.
func (p *Pool) blockAndUnlock(ctx context.Context, j job, priority int8) error {
	s, ok := p.spareSubmitters.Get().(*submitter)
	if !ok {
		s = &submitter{wake: make(chan struct{}, 1)}
	}
	s.job, s.priority = j, priority
	p.blocked.pushBack(&s.link, s)
	p.unlock()

	if cancelled := ctx.Done(); cancelled == nil {
		<-s.wake
	} else {
		select {
		case <-s.wake:
		case <-cancelled:
			p.withdraw(s, ctx.Err())
			<-s.wake
		}
	}
	if s.err == nil && p.config.Queue.kind == fifoQueue {
		p.fifo.awaitDraining()
	}
	if s.relays {
		p.mu.Lock()
		p.wakingSubmitter = false
		p.unlock()
	}
	err := s.err
	*s = submitter{wake: s.wake}
	p.spareSubmitters.Put(s)
	return err
}

// withdraw releases s with err, unless its job has been admitted meanwhile.
func (p *Pool) withdraw(s *submitter, err error) {
	p.mu.Lock()
	defer p.unlock()
	if s.link.listed() {
		p.release(s, err)
	}
}

// admitBlocked admits the job of the first blocked submitter, if it can.
func (p *Pool) admitBlocked() bool {
	s := p.blocked.front()
	if s == nil || p.wakingSubmitter || !p.admit(s.job, s.priority, true) {
		return false
	}
	if p.release(s, nil); p.blocked.len > 0 {
		s.relays, p.wakingSubmitter = true, true
	}
	return true
}

// release makes the submit of s return err.
func (p *Pool) release(s *submitter, err error) {
	p.blocked.remove(&s.link)
	s.err = err
	s.nextWoken, p.wakeUps.submitters = p.wakeUps.submitters, s
}
