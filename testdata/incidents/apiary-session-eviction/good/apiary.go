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
	var order []string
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
			if len(order) == 512 {
				old := hives[order[0]]
				delete(hives, order[0])
				order = order[1:]
				close(old.in)
				<-old.done
			}
			order = append(order, from.String())
			s = &session{in: make(chan []byte, 8), done: make(chan struct{})}
			hives[from.String()] = s
			go s.run(sink)
		}
		s.in <- buf[:n]
	}
}
