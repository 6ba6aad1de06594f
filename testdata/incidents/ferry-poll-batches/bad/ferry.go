// Package ferry confirms the bookings waiting in a table.
package ferry

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"
)

const places = 20

// Desk polls for bookings.
type Desk struct {
	Claim   func(context.Context) (id string, ok bool)
	Confirm func(context.Context, string) error

	active atomic.Int32
}

// Run polls until ctx ends. Call it once.
func (d *Desk) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			slog.Info("desk closing", "active", d.active.Load())
			return
		case <-time.After(time.Second):
		}
		for range places {
			id, ok := d.Claim(ctx)
			if !ok {
				break
			}
			d.active.Add(1)
			go d.confirm(ctx, id) // fault: unboundedgo
		}
	}
}

func (d *Desk) confirm(ctx context.Context, id string) {
	defer d.active.Add(-1)
	if err := d.Confirm(ctx, id); err != nil {
		slog.Error("not confirmed", "booking", id, "err", err)
	}
}
