package meadow

import (
	"slices"
	"sync"
	"time"
)

type Shipper struct {
	Post func([]string) error
	mu   sync.Mutex
	held []string
}

func (s *Shipper) Run(samples <-chan string) {
	go s.ship()
	for v := range samples {
		s.mu.Lock()
		s.held = append(s.held, v)
		s.trim()
		s.mu.Unlock()
	}
}

func (s *Shipper) trim() {
	if over := len(s.held) - 20000; over > 0 {
		s.held = slices.Delete(s.held, 0, over)
	}
}

func (s *Shipper) ship() {
	for range time.Tick(time.Second) {
		s.mu.Lock()
		batch := s.held
		s.held = nil
		s.mu.Unlock()
		if s.Post(batch) == nil {
			continue
		}
		s.mu.Lock()
		s.held = append(batch, s.held...)
		s.trim()
		s.mu.Unlock()
	}
}
