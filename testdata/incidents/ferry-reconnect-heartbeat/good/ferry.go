// Package ferry follows the harbour's departure feed.
package ferry

import (
	"context"
	"log/slog"
	"time"
)

// Feed is one session with the harbour.
type Feed interface {
	Ping(ctx context.Context) error
	Follow(ctx context.Context) error
}

// Watch follows the feed until ctx ends.
func Watch(ctx context.Context, dial func() (Feed, error)) {
	for ctx.Err() == nil {
		feed, err := dial()
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		session, end := context.WithCancel(ctx)
		go heartbeat(session, feed)
		err = feed.Follow(session)
		end()
		slog.Info("feed ended", "err", err)
	}
}

func heartbeat(ctx context.Context, feed Feed) {
	t := time.NewTicker(5 * time.Second)
	defer t.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.C:
			if err := feed.Ping(ctx); err != nil {
				slog.Debug("ping", "err", err)
			}
		}
	}
}
