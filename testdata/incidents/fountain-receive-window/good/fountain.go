package fountain

import (
	"encoding/binary"
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
)

type stream struct {
	mu     sync.Mutex
	frames [][]byte
	window atomic.Int64
}

func Pump(c net.Conn, consume func([]byte)) error {
	s := new(stream)
	s.window.Store(1 << 20)
	wake := make(chan struct{}, 1)
	defer close(wake)
	go func() {
		for range wake {
			for f := s.pop(); f != nil; f = s.pop() {
				consume(f)
				s.window.Add(int64(len(f)))
				binary.Write(c, binary.BigEndian, uint32(len(f)))
			}
		}
	}()
	for {
		f := make([]byte, 512)
		if _, err := io.ReadFull(c, f); err != nil {
			return err
		}
		if s.window.Add(-int64(len(f))) < 0 {
			return errors.New("flow control violated")
		}
		s.mu.Lock()
		s.frames = append(s.frames, f)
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
