// Package par applies functions in parallel.
package par

import "golang.org/x/sync/errgroup"

// Map returns f of each item, in order.
func Map[T, R any](items []T, f func(T) (R, error)) ([]R, error) {
	out := make([]R, len(items))
	var g errgroup.Group
	g.SetLimit(min(len(items), 16))
	for i, item := range items {
		g.Go(func() (err error) {
			out[i], err = f(item)
			return err
		})
	}
	return out, g.Wait()
}
