// Package trail ships audit entries.
package trail

import (
	"context"
	"log/slog"
	"sync/atomic"
)

// Remote is a sink that does not delay its callers.
type Remote struct {
	ctx     context.Context
	ship    func(context.Context, string) error
	entries chan string
	Dropped atomic.Int64
}

// NewRemote returns a sink that works until ctx ends.
func NewRemote(ctx context.Context, ship func(context.Context, string) error) *Remote {
	r := &Remote{ctx: ctx, ship: ship, entries: make(chan string, 1024)}
	go func() {
		for {
			select {
			case e := <-r.entries:
				r.send(e)
			case <-ctx.Done():
				return
			}
		}
	}()
	return r
}

// Record ships entry in the background.
func (r *Remote) Record(entry string) {
	if r.ctx.Err() != nil {
		return
	}
	select {
	case r.entries <- entry:
	default:
		r.Dropped.Add(1)
	}
}

func (r *Remote) send(entry string) {
	if err := r.ship(r.ctx, entry); err != nil {
		slog.Warn("audit entry lost", "err", err)
	}
}
