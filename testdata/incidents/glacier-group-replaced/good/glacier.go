// Package glacier copies survey files to cold storage.
package glacier

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
)

// Entry is a file, or a checkpoint when Path is empty.
type Entry struct{ Path string }

func newGroup() *errgroup.Group {
	g := new(errgroup.Group)
	g.SetLimit(8)
	return g
}

// Archive copies each file. It commits at each checkpoint.
func Archive(ctx context.Context, feed <-chan Entry, put func(context.Context, string) error, commit func()) error {
	g := newGroup()
	for e := range feed {
		if ctx.Err() != nil {
			break
		}
		if e.Path == "" {
			if err := g.Wait(); err != nil {
				return fmt.Errorf("before checkpoint: %w", err)
			}
			commit()
			g = newGroup()
			continue
		}
		g.Go(func() error { return put(ctx, e.Path) })
	}
	return g.Wait()
}
