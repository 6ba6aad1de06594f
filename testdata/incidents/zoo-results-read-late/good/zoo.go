// Package zoo totals the feed that the animals need.
package zoo

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
)

// Total returns the grams needed by all the animals.
func Total(ctx context.Context, animals []string, ration func(context.Context, string) (int, error)) (int, error) {
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(4)
	grams := make(chan int)
	var failed error
	go func() {
		for _, a := range animals {
			g.Go(func() error {
				n, err := ration(ctx, a)
				if err != nil {
					return fmt.Errorf("%s: %w", a, err)
				}
				grams <- n
				return nil
			})
		}
		failed = g.Wait()
		close(grams)
	}()
	total := 0
	for n := range grams {
		total += n
	}
	return total, failed
}
