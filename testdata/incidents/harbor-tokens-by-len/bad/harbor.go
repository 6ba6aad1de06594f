// Package harbor checks the containers of a manifest with customs.
package harbor

import (
	"context"
	"log/slog"
	"sync"
)

// Held returns the containers that customs has not cleared.
func Held(ctx context.Context, manifest []string, cleared func(context.Context, string) (bool, error)) ([]string, error) {
	tokens := make(chan struct{}, len(manifest))
	var (
		wg   sync.WaitGroup
		mu   sync.Mutex
		held []string
	)
	for _, id := range manifest {
		if ctx.Err() != nil {
			break
		}
		tokens <- struct{}{}
		wg.Add(1)
		go func() { // fault: unboundedgo
			defer wg.Done()
			defer func() { <-tokens }()
			ok, err := cleared(ctx, id)
			if err != nil {
				slog.Warn("no answer from customs", "container", id, "err", err)
			}
			if !ok {
				mu.Lock()
				held = append(held, id)
				mu.Unlock()
			}
		}()
	}
	wg.Wait()
	return held, ctx.Err()
}
