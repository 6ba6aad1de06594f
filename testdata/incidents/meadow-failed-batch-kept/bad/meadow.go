package meadow

import (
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
		s.held = append(s.held, v) // fault: unboundedqueue
		s.mu.Unlock()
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
		s.mu.Unlock()
	}
}
