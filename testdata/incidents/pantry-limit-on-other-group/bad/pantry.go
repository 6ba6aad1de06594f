// Package pantry mirrors stock changes to a search index.
package pantry

import (
	"context"
	"errors"
	"log/slog"

	"golang.org/x/sync/errgroup"
)

// Feed yields changed item codes.
type Feed interface {
	Next(context.Context) (string, error)
}

// Mirror follows the feed and reports liveness until either fails.
func Mirror(ctx context.Context, feed Feed, index func(context.Context, string) error, heartbeat func(context.Context) error) error {
	loops, ctx := errgroup.WithContext(ctx)
	loops.SetLimit(2)
	loops.Go(func() error { return heartbeat(ctx) })
	loops.Go(func() error {
		var writes errgroup.Group
		for {
			item, err := feed.Next(ctx)
			if err != nil {
				return errors.Join(err, writes.Wait())
			}
			writes.Go(func() error { // fault: unboundedpool
				if err := index(ctx, item); err != nil {
					slog.Warn("item not indexed", "item", item, "err", err)
				}
				return nil
			})
		}
	})
	return loops.Wait()
}
