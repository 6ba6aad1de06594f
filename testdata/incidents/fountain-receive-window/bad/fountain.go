package fountain

import (
	"io"
	"net"
	"sync"
)

type stream struct {
	mu     sync.Mutex
	frames [][]byte
}

func Pump(c net.Conn, consume func([]byte)) error {
	s := new(stream)
	wake := make(chan struct{}, 1)
	defer close(wake)
	go func() {
		for range wake {
			for f := s.pop(); f != nil; f = s.pop() {
				consume(f)
			}
		}
	}()
	for {
		f := make([]byte, 512)
		if _, err := io.ReadFull(c, f); err != nil {
			return err
		}
		s.mu.Lock()
		s.frames = append(s.frames, f) // fault: unboundedqueue
		s.mu.Unlock()
		select {
		case wake <- struct{}{}:
		default:
		}
	}
}

func (s *stream) pop() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.frames) == 0 {
		return nil
	}
	f := s.frames[0]
	s.frames = s.frames[1:]
	return f
}
