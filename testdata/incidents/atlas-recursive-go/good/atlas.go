// Package atlas renders a tree of map tiles.
package atlas

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
)

// Tile is a square of the map and its subdivisions.
type Tile struct {
	Key      string
	Children []*Tile
}

type renderer struct {
	group *errgroup.Group
	draw  func(string) error
}

// Render draws root and every tile under it.
func Render(ctx context.Context, root *Tile, draw func(string) error) error {
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(4)
	r := &renderer{group: g, draw: draw}
	g.Go(func() error { return r.visit(ctx, root) })
	return g.Wait()
}

func (r *renderer) visit(ctx context.Context, t *Tile) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := r.draw(t.Key); err != nil {
		return fmt.Errorf("tile %s: %w", t.Key, err)
	}
	for _, child := range t.Children {
		if r.group.TryGo(func() error { return r.visit(ctx, child) }) {
			continue
		}
		if err := r.visit(ctx, child); err != nil {
			return err
		}
	}
	return nil
}
