// Package orchard keeps a frost watch on each zone.
package orchard

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

var zones = [...]string{"north", "south", "river"}

// Keeper restarts watches that have failed.
type Keeper struct {
	// Watch blocks until its stream breaks or ctx ends.
	Watch func(ctx context.Context, zone string) error

	running sync.Map
}

// Run resyncs until ctx ends.
func (k *Keeper) Run(ctx context.Context) {
	t := time.NewTicker(30 * time.Second)
	defer t.Stop()
	for {
		for _, z := range zones {
			k.ensure(ctx, z)
		}
		select {
		case <-t.C:
		case <-ctx.Done():
			return
		}
	}
}

func (k *Keeper) ensure(ctx context.Context, zone string) {
	if _, dup := k.running.LoadOrStore(zone, time.Now()); dup {
		return
	}
	go func() {
		defer k.running.Delete(zone)
		if err := k.Watch(ctx, zone); err != nil {
			slog.Warn("watch ended", "zone", zone, "err", err)
		}
	}()
}
