// Package tide streams a harbour's water level to browsers.
package tide

import (
	"fmt"
	"log/slog"
	"net/http"
	"time"
)

// Gauge measures the water.
type Gauge interface {
	Level(harbour string) (metres float64, err error)
}

// Stream serves GET /tide/{harbour} as server-sent events.
type Stream struct {
	Gauge Gauge
}

func (s *Stream) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	out := http.NewResponseController(w)
	tick := time.NewTicker(2 * time.Second)
	defer tick.Stop()

	levels := make(chan float64)
	go s.sample(r.PathValue("harbour"), tick.C, levels) // fault: unboundedgo

	for {
		select {
		case <-r.Context().Done():
			return
		case m := <-levels:
			fmt.Fprintf(w, "data: %.2f\n\n", m)
			if err := out.Flush(); err != nil {
				return
			}
		}
	}
}

func (s *Stream) sample(harbour string, tick <-chan time.Time, levels chan<- float64) {
	for range tick {
		m, err := s.Gauge.Level(harbour)
		if err != nil {
			slog.Warn("no reading", "harbour", harbour, "err", err)
			continue
		}
		levels <- m
	}
}
