package lockrelease

// The shapes of faults that public projects have fixed, each with its repair.

import (
	"context"
	"sync"
)

type session struct {
	mu      sync.RWMutex
	streams map[int]string
	filter  string
}

// A new early exit is added to a long critical section.
func (s *session) admit(ctx context.Context, id int) error {
	s.mu.Lock()
	if len(s.streams) > 100 {
		s.mu.Unlock()
		return errClosed
	}
	if ctx.Err() != nil {
		_ = work()
		return nil // want `this return`
	}
	s.streams[id] = ""
	s.mu.Unlock()
	return nil
}

func (s *session) admitRepaired(ctx context.Context, id int) error {
	s.mu.Lock()
	if len(s.streams) > 100 {
		s.mu.Unlock()
		return errClosed
	}
	if ctx.Err() != nil {
		s.mu.Unlock()
		_ = work()
		return nil
	}
	s.streams[id] = ""
	s.mu.Unlock()
	return nil
}

// One case of a receive loop rejects its request.
func (s *session) receive(next func() (any, error)) error {
	for {
		request, err := next()
		if err != nil {
			return err
		}
		switch id := request.(type) {
		case int:
			s.mu.Lock()
			if id < 0 {
				continue // want `this continue`
			}
			s.streams[id] = ""
			s.mu.Unlock()
		}
	}
}

func (s *session) receiveRepaired(next func() (any, error)) error {
	for {
		request, err := next()
		if err != nil {
			return err
		}
		switch id := request.(type) {
		case int:
			s.mu.Lock()
			if id < 0 {
				s.mu.Unlock()
				continue
			}
			s.streams[id] = ""
			s.mu.Unlock()
		}
	}
}

// A failure deep in a predicate.
func (s *session) wants(topic string) bool {
	s.mu.RLock()
	if s.filter != "" {
		if topic == "" {
			if work() != nil {
				return false // want `read-locked`
			}
		}
		if topic != s.filter {
			s.mu.RUnlock()
			return false
		}
	}
	s.mu.RUnlock()
	return true
}

func (s *session) wantsRepaired(topic string) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.filter != "" && topic == "" && work() != nil {
		return false
	}
	return s.filter == "" || topic == s.filter
}
