package meter

import (
	"sync/atomic"
)

type Gauge struct{ n atomic.Int32 }

type Ticket struct{ g *Gauge }

func (g *Gauge) Begin() *Ticket {
	g.n.Add(1)
	return &Ticket{g}
}

func (t *Ticket) End() { t.g.n.Add(-1) }
