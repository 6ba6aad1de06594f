package meter

import (
	"sync/atomic"
)

type Gauge struct{ n atomic.Int32 }

type Ticket struct{ g *Gauge }

func (g *Gauge) Begin() *Ticket {
	for {
		n := g.n.Load()
		if n >= 40 {
			return nil
		}
		if g.n.CompareAndSwap(n, n+1) {
			return &Ticket{g}
		}
	}
}

func (t *Ticket) End() { t.g.n.Add(-1) }
