package poolkit

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// members is the source of a Group's batch.
type members struct {
	added      atomic.Int64
	unfinished atomic.Int64 // queued, held or running
	skipped    atomic.Bool  // whether one was dropped with no error of its own

	mu   sync.Mutex
	held []*member
}

func (s *members) hold(m *member, room int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.held) >= room {
		return false
	}
	s.held = append(s.held, m)
	return true
}

func (s *members) claim() *member {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.held) == 0 {
		return nil
	}
	return shift(&s.held)
}

func (s *members) unclaimed() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.held)
}

func (s *members) exhausted() bool { return s.unfinished.Load() == 0 }

func (s *members) runItems(r runner) {
	for r.goesOn() {
		m := s.claim()
		if m == nil {
			return
		}
		r.batch.notify() // there is room
		m.perform(r.host, m.heldAt)
	}
}

// A member is one task of a Group.
type member struct {
	group  *Group
	task   func(context.Context) error
	index  int
	heldAt time.Duration
	bound  boundContext
}

func (m *member) perform(h *host, queuedAt time.Duration) {
	b := m.group.batch
	defer m.group.members.unfinished.Add(-1)
	m.bound.binding.submitter = b.ctx
	ctx := m.bound.on(h)
	h.perform(ctx, queuedAt, func() error { return m.task(ctx) }, func(err error) { b.fail(m.index, err) })
}

func (m *member) run(h *host, j job) {
	b := m.group.batch
	b.running.Add(1)
	if b.stopped() {
		h.pool.countUnrun(context.Canceled)
		m.drop()
		return
	}
	m.perform(h, j.queuedAt)
}

func (m *member) settle() { m.group.batch.settle() }

func (m *member) abandon(p *Pool, cause error) {
	p.countUnrun(cause)
	m.group.batch.fail(m.index, cause)
	m.group.members.unfinished.Add(-1)
	m.group.batch.notify()
}

// drop ends a member unrun, for a reason that concerns the whole group.
func (m *member) drop() {
	m.group.members.skipped.Store(true)
	m.group.members.unfinished.Add(-1)
	m.group.batch.notify()
}
