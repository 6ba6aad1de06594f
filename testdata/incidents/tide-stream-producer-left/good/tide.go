// Package tide streams a harbour's water level to browsers.
package tide

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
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
	ctx, cancel := context.WithCancel(r.Context())
	var wg sync.WaitGroup
	defer wg.Wait()
	defer cancel()
	wg.Go(func() { s.sample(ctx, r.PathValue("harbour"), tick.C, levels) })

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

func (s *Stream) sample(ctx context.Context, harbour string, tick <-chan time.Time, levels chan<- float64) {
	for {
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
		m, err := s.Gauge.Level(harbour)
		if err != nil {
			slog.Warn("no reading", "harbour", harbour, "err", err)
			continue
		}
		select {
		case levels <- m:
		case <-ctx.Done():
			return
		}
	}
}
