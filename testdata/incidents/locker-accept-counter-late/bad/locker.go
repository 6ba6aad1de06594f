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
	room *sync.Cond
	open int
}

// New returns a server for at most limit sessions.
func New(limit int, talk func(net.Conn)) *Server {
	s := &Server{max: limit, talk: talk}
	s.room = sync.NewCond(&s.mu)
	return s
}

// Serve accepts lockers until ln closes.
func (s *Server) Serve(ln net.Listener) error {
	for {
		c, err := ln.Accept()
		if err != nil {
			return err
		}
		go s.session(c) // fault: unboundedgo
	}
}

func (s *Server) session(c net.Conn) {
	s.enter()
	defer s.leave()
	s.talk(c)
	_ = c.Close()
}

func (s *Server) enter() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.open >= s.max {
		s.room.Wait()
	}
	s.open++
}

func (s *Server) leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open--
	s.room.Signal()
}
