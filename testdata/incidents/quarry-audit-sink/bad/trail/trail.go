// Package trail ships audit entries.
package trail

import (
	"context"
	"log/slog"
)

// Remote is a sink that does not delay its callers.
type Remote struct {
	ctx  context.Context
	ship func(context.Context, string) error
}

// NewRemote returns a sink that works until ctx ends.
func NewRemote(ctx context.Context, ship func(context.Context, string) error) *Remote {
	return &Remote{ctx: ctx, ship: ship}
}

// Record ships entry in the background.
func (r *Remote) Record(entry string) {
	if r.ctx.Err() != nil {
		return
	}
	go r.send(entry) // fault: unboundedgo
}

func (r *Remote) send(entry string) {
	if err := r.ship(r.ctx, entry); err != nil {
		slog.Warn("audit entry lost", "err", err)
	}
}
