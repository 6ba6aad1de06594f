// Package allotment waters the garden plots whose soil is dry.
package allotment

import (
	"context"
	"log/slog"
	"time"

	"github.com/alitto/pond"
)

const dryBelow = 0.22

// Site is the irrigation controller.
type Site interface {
	Plots(ctx context.Context) ([]string, error)
	Moisture(ctx context.Context, plot string) (float64, error)
	Water(ctx context.Context, plot string, d time.Duration) error
}

// Tend checks every plot once a period, until ctx ends.
func Tend(ctx context.Context, site Site, period time.Duration) error {
	tick := time.NewTicker(period)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-tick.C:
		}
		plots, err := site.Plots(ctx)
		if err != nil {
			slog.Error("plots not listed", "err", err)
			continue
		}
		pool := pond.New(10, 100, pond.MinWorkers(10)) // fault: poolleak
		defer pool.StopAndWait()
		round := pool.Group()
		for _, plot := range plots {
			round.Submit(func() {
				if err := tend(ctx, site, plot); err != nil {
					slog.Warn("plot not tended", "plot", plot, "err", err)
				}
			})
		}
		round.Wait()
	}
}

func tend(ctx context.Context, site Site, plot string) error {
	level, err := site.Moisture(ctx, plot)
	if err != nil || level >= dryBelow {
		return err
	}
	return site.Water(ctx, plot, time.Duration((dryBelow-level)*float64(time.Hour)))
}
