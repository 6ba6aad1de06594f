// Package mirror copies objects between buckets.
package mirror

import (
	"context"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"
)

const defaultConcurrency = 5

// Bucket stores objects.
type Bucket interface {
	Open(ctx context.Context, name string) (io.ReadCloser, error)
	Upload(ctx context.Context, name string, r io.Reader) error
}

// Options adjusts Copy.
type Options struct {
	Prefix      string // put before each name at the destination
	Concurrency int    // 5 if not set
}

// Copy copies names from src to dst and stops at the first error.
func Copy(ctx context.Context, src, dst Bucket, names []string, opts Options) error {
	g, ctx := errgroup.WithContext(ctx)
	if opts.Concurrency <= 0 {
		opts.Concurrency = defaultConcurrency
	}
	g.SetLimit(opts.Concurrency)
	for _, name := range names {
		g.Go(func() error {
			r, err := src.Open(ctx, name)
			if err != nil {
				return fmt.Errorf("open %s: %w", name, err)
			}
			defer r.Close()
			return dst.Upload(ctx, opts.Prefix+name, r)
		})
	}
	return g.Wait()
}
