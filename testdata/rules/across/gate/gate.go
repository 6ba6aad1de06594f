// Package gate is a home-grown semaphore.
package gate

type Gate struct{ slots chan struct{} }

func New(n int) *Gate { return &Gate{make(chan struct{}, n)} }

func (g *Gate) In()  { g.slots <- struct{}{} }
func (g *Gate) Out() { <-g.slots }
