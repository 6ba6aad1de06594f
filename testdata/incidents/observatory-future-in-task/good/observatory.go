package observatory

import (
	"example.com/incidents/observatory-future-in-task/good/gang"
)

type Stacker struct {
	gang *gang.Gang
	load func(string) int
}

func New(load func(string) int) *Stacker { return &Stacker{gang: gang.New(4), load: load} }

func (s *Stacker) Stack(frame string) <-chan int {
	return s.gang.Submit(func() int {
		dark := s.gang.Fork(func() int { return s.load(frame + ".dark") })
		return s.load(frame) - <-dark
	})
}

func (s *Stacker) Close() { s.gang.Close() }
