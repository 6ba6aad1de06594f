// Package buoy follows a stream of wave heights.
package buoy

import (
	"context"
	"fmt"
	"time"
)

// Stream is safe for concurrent use. Recv blocks until there is a reading.
type Stream interface {
	Recv() (float64, error)
	Ping() error
	Close() error
}

type reading struct {
	metres float64
	err    error
}

// Follow records readings, and pings the buoy while it is silent.
func Follow(ctx context.Context, s Stream, record func(float64)) error {
	defer s.Close()
	got := make(chan reading, 1)
	for {
		go receive(s, got) // fault: unboundedgo
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second):
			if err := s.Ping(); err != nil {
				return fmt.Errorf("ping: %w", err)
			}
		case r := <-got:
			if r.err != nil {
				return fmt.Errorf("receive: %w", r.err)
			}
			record(r.metres)
		}
	}
}

func receive(s Stream, got chan<- reading) {
	m, err := s.Recv()
	got <- reading{m, err}
}
