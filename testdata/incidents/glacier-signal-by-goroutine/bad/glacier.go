// Package glacier redraws a melt chart when readings change.
package glacier

import "sync"

// Chart holds the latest depth at each stake.
type Chart struct {
	depths sync.Map
	dirty  chan struct{}
}

// New returns an empty chart.
func New() *Chart {
	return &Chart{dirty: make(chan struct{})}
}

// Reading is one measurement.
type Reading struct {
	Stake uint8
	Depth float64
}

// Collect stores readings until the channel closes.
func (c *Chart) Collect(readings <-chan Reading) {
	for r := range readings {
		c.depths.Store(r.Stake, r.Depth)
		c.touch()
	}
}

func (c *Chart) touch() {
	go func() { c.dirty <- struct{}{} }() // fault: unboundedgo
}

// Redraw draws the chart after changes.
func (c *Chart) Redraw(draw func(*sync.Map)) {
	for range c.dirty {
		draw(&c.depths)
	}
}
