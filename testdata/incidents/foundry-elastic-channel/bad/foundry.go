// Package foundry stores furnace readings.
package foundry

import (
	"log/slog"

	"example.com/incidents/foundry-elastic-channel/bad/elastic"
)

// Store saves readings until the channel is closed.
func Store(readings <-chan float64, save func(float64) error) {
	for r := range elastic.Buffer(readings) {
		if err := save(r); err != nil {
			slog.Warn("reading lost", "err", err)
		}
	}
}
