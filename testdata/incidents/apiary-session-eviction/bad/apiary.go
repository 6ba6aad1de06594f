package apiary

import (
	"net"
)

type session struct {
	in   chan []byte
	done chan struct{}
}

func (s *session) run(sink func([]byte)) {
	defer close(s.done)
	for p := range s.in {
		sink(p)
	}
}

func Relay(pc net.PacketConn, sink func([]byte)) error {
	hives := map[string]*session{}
	defer func() {
		for _, s := range hives {
			close(s.in)
		}
	}()
	for {
		buf := make([]byte, 1500)
		n, from, err := pc.ReadFrom(buf)
		if err != nil {
			return err
		}
		s := hives[from.String()]
		if s == nil {
			s = &session{in: make(chan []byte, 8), done: make(chan struct{})}
			hives[from.String()] = s
			go s.run(sink) // fault: unboundedgo
		}
		s.in <- buf[:n]
	}
}
