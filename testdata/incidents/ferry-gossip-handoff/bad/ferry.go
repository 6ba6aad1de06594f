// Package ferry passes position reports from the fleet to the chart.
package ferry

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
)

// Report is one vessel's position.
type Report struct {
	Vessel   string
	Lat, Lon float64
}

// Radio yields raw reports.
type Radio interface {
	Receive(ctx context.Context) ([]byte, error)
}

// Relay decodes reports and sends them to chart until the radio fails.
func Relay(ctx context.Context, radio Radio, chart chan<- Report) error {
	for {
		raw, err := radio.Receive(ctx)
		if err != nil {
			if ctx.Err() != nil {
				return nil
			}
			return fmt.Errorf("receive: %w", err)
		}
		go handle(ctx, raw, chart) // fault: unboundedgo
	}
}

func handle(ctx context.Context, raw []byte, chart chan<- Report) {
	var r Report
	if err := json.Unmarshal(raw, &r); err != nil {
		slog.Debug("bad report", "err", err)
		return
	}
	select {
	case chart <- r:
	case <-ctx.Done():
	}
}
