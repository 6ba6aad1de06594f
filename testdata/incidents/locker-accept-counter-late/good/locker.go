// Package locker talks to parcel lockers.
package locker

import (
	"net"
	"sync"
)

// Server holds the lockers' sessions.
type Server struct {
	max  int
	talk func(net.Conn)
	mu   sync.Mutex
	open int
}

// New returns a server for at most limit sessions.
func New(limit int, talk func(net.Conn)) *Server {
	s := &Server{max: limit, talk: talk}
	return s
}

// Serve accepts lockers until ln closes.
func (s *Server) Serve(ln net.Listener) error {
	for {
		c, err := ln.Accept()
		if err != nil {
			return err
		}
		if !s.enter() {
			_ = c.Close()
			continue
		}
		go s.session(c)
	}
}

func (s *Server) session(c net.Conn) {
	defer s.leave()
	s.talk(c)
	_ = c.Close()
}

func (s *Server) enter() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open >= s.max {
		return false
	}
	s.open++
	return true
}

func (s *Server) leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open--
}
