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
	Load func() error
	mu   sync.Mutex
}

// Watch reloads the plan after each change.
func (p *Planner) Watch(ctx context.Context, changed <-chan string) {
	for {
		select {
		case <-ctx.Done():
			return
		case name := <-changed:
			if filepath.Ext(name) == ".plan" {
				go p.reload() // fault: unboundedgo
			}
		}
	}
}

func (p *Planner) reload() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.Load(); err != nil {
		slog.Error("plan not loaded", "err", err)
	}
}
