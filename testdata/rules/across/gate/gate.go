// Package gate is a home-grown semaphore.
package gate

import "sync/atomic"

type Gate struct{ slots chan struct{} }

func New(n int) *Gate { return &Gate{make(chan struct{}, n)} }

func (g *Gate) In()  { g.slots <- struct{}{} }
func (g *Gate) Out() { <-g.slots }

// Seats counts, and refuses instead of waiting.
type Seats struct{ taken atomic.Int64 }

func (s *Seats) Sit(most int64) bool {
	if s.taken.Add(1) > most {
		s.taken.Add(-1)
		return false
	}
	return true
}

func (s *Seats) Stand() { s.taken.Add(-1) }
