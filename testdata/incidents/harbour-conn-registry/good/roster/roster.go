package roster

import (
	"errors"
	"net"
	"sync"
)

type Set struct {
	mu    sync.Mutex
	conns map[net.Conn]bool
}

func New() *Set { return &Set{conns: map[net.Conn]bool{}} }

func (s *Set) Add(c net.Conn) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.conns[c] {
		return errors.New("already known")
	}
	if len(s.conns) >= 2048 {
		return errors.New("no berth")
	}
	s.conns[c] = true
	return nil
}

func (s *Set) Remove(c net.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.conns, c)
}
