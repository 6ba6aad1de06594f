// Package zoo reloads the feeding plan when its files change.
package zoo

import (
	"context"
	"log/slog"
	"path/filepath"
	"sync"
)

// Planner keeps the plan current.
type Planner struct {
	Load           func() error
	mu             sync.Mutex
	running, again bool
}

// Watch reloads the plan after each change.
func (p *Planner) Watch(ctx context.Context, changed <-chan string) {
	for {
		select {
		case <-ctx.Done():
			return
		case name := <-changed:
			if filepath.Ext(name) == ".plan" {
				p.request()
			}
		}
	}
}

func (p *Planner) request() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.again = true
	if p.running {
		return
	}
	p.running = true
	go func() {
		for p.due() {
			p.reload()
		}
	}()
}

func (p *Planner) due() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running, p.again = p.again, false
	return p.running
}

func (p *Planner) reload() {
	if err := p.Load(); err != nil {
		slog.Error("plan not loaded", "err", err)
	}
}
