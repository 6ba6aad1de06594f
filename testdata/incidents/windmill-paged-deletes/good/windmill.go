// Package windmill removes expired turbine logs.
package windmill

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"
)

// Bucket is an object store.
type Bucket interface {
	List(ctx context.Context, after string) (keys []string, next string, err error)
	Delete(ctx context.Context, key string) error
}

// Purge empties b.
func Purge(ctx context.Context, b Bucket) error {
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(24)
	for cursor := ""; ; {
		keys, next, err := b.List(ctx, cursor)
		if err != nil {
			return errors.Join(err, g.Wait())
		}
		for _, k := range keys {
			g.Go(func() error { return b.Delete(ctx, k) })
		}
		if next == "" {
			return g.Wait()
		}
		cursor = next
	}
}
