// Package courier dispatches the most urgent pickup first.
package courier

import (
	"context"
	"log/slog"

	"example.com/incidents/courier-priority-heap/bad/urgent"
)

// Run dispatches the pickups that next returns, until it fails.
func Run(ctx context.Context, next func() (urgent.Job, error), dispatch func(urgent.Job) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	q := urgent.New()
	go func() {
		for j, ok := q.Take(ctx); ok; j, ok = q.Take(ctx) {
			if err := dispatch(j); err != nil {
				slog.Warn("not dispatched", "job", j.ID, "err", err)
			}
		}
	}()
	for {
		j, err := next()
		if err != nil {
			return err
		}
		if err := q.Put(ctx, j); err != nil {
			return err
		}
	}
}
