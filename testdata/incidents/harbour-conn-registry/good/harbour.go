package harbour

import (
	"io"
	"net"

	"example.com/incidents/harbour-conn-registry/good/roster"
)

type Server struct{ Open *roster.Set }

func (s *Server) Serve(ln net.Listener) error {
	for {
		c, err := ln.Accept()
		if err != nil {
			return err
		}
		if err := s.Open.Add(c); err != nil {
			c.Close()
			continue
		}
		go s.talk(c)
	}
}

func (s *Server) talk(c net.Conn) {
	defer s.Open.Remove(c)
	defer c.Close()
	io.Copy(c, c)
}
