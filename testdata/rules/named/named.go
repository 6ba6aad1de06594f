// Package named holds hand-written workers, with and without names.
package named

import (
	"context"
	"runtime/pprof"
	"sync"
)

type Crew struct{ jobs chan func() }

func (c *Crew) work() {
	for job := range c.jobs {
		job()
	}
}

func (c *Crew) Anonymous(n int) {
	for range n {
		go c.work() // want `unnamedworker: these workers outlive their function`
	}
}

func (c *Crew) ThroughHelper(n int) {
	for range n {
		c.hire() // want `unnamedworker`
	}
}

func (c *Crew) hire() { go c.work() }

func (c *Crew) Labelled(ctx context.Context, n int) {
	for range n {
		go func() {
			pprof.SetGoroutineLabels(pprof.WithLabels(ctx, pprof.Labels("pool", "crew")))
			c.work()
		}()
	}
}

func (c *Crew) Inherited(ctx context.Context, n int) {
	pprof.Do(ctx, pprof.Labels("pool", "crew"), func(context.Context) {
		for range n {
			go c.work()
		}
	})
}

func (c *Crew) Joined(n int) {
	var wg sync.WaitGroup
	for range n {
		wg.Go(c.work)
	}
	wg.Wait()
}
