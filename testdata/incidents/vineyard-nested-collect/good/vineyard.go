// Package vineyard gathers sensor readings for a scrape.
package vineyard

import (
	"context"
	"log/slog"

	"golang.org/x/sync/errgroup"
)

// Sensors is the remote sensor service.
type Sensors interface {
	Plots(ctx context.Context, estate string) ([]string, error)
	Read(ctx context.Context, plot, kind string) (float64, error)
}

// Collect emits the moisture and temperature of every plot.
func Collect(ctx context.Context, api Sensors, estates []string, emit func(plot, kind string, v float64)) {
	read := func(plot, kind string) {
		v, err := api.Read(ctx, plot, kind)
		if err != nil {
			slog.Warn("read failed", "plot", plot, "kind", kind, "err", err)
			return
		}
		emit(plot, kind, v)
	}
	var g errgroup.Group
	g.SetLimit(10)
	for _, estate := range estates {
		plots, err := api.Plots(ctx, estate)
		if err != nil {
			slog.Error("estate skipped", "estate", estate, "err", err)
			continue
		}
		for _, plot := range plots {
			for _, kind := range [...]string{"moisture", "temperature"} {
				g.Go(func() error {
					read(plot, kind)
					return nil
				})
			}
		}
	}
	_ = g.Wait() // the tasks log their own errors
}
