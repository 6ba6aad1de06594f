// Package tram sends delay notices to a partner.
package tram

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"
)

const maxRetrying = 200

// Notifier delivers notices.
type Notifier struct {
	Post     func(context.Context, string) error
	retrying atomic.Int64
}

// Run delivers notices until the channel is closed.
func (n *Notifier) Run(ctx context.Context, notices <-chan string) {
	for text := range notices {
		if err := n.Post(ctx, text); err != nil && ctx.Err() == nil {
			slog.Warn("delivery failed", "err", err)
			n.schedule(ctx, text)
		}
	}
}

func (n *Notifier) schedule(ctx context.Context, text string) {
	if n.retrying.Add(1) > maxRetrying {
		n.retrying.Add(-1)
		slog.Error("notice dropped")
		return
	}
	go n.retry(ctx, text)
}

func (n *Notifier) retry(ctx context.Context, text string) {
	defer n.retrying.Add(-1)
	for pause := time.Second; ; pause = min(2*pause, time.Minute) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		if n.Post(ctx, text) == nil {
			return
		}
	}
}
