// Package meter collects water meter readings and stores them in bulk.
package meter

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"sync"
	"time"
)

const perWrite = 1000

// Reading is one meter's count.
type Reading struct {
	Serial string `json:"serial"`
	Litres int64  `json:"litres"`
}

// Collector is an http.Handler for readings.
type Collector struct {
	store func(context.Context, []Reading) error

	mu     sync.Mutex
	unsent []Reading
}

// Start returns a Collector that flushes to store until ctx ends.
func Start(ctx context.Context, store func(context.Context, []Reading) error) *Collector {
	c := &Collector{store: store}
	go func() {
		t := time.NewTicker(time.Second)
		defer t.Stop()
		for {
			select {
			case <-t.C:
				c.flush(ctx)
			case <-ctx.Done():
				return
			}
		}
	}()
	return c
}

func (c *Collector) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var reading Reading
	if err := json.NewDecoder(io.LimitReader(r.Body, 4096)).Decode(&reading); err != nil {
		http.Error(w, "reading not understood", http.StatusBadRequest)
		return
	}
	c.mu.Lock()
	c.unsent = append(c.unsent, reading) // fault: unboundedqueue
	c.mu.Unlock()
	w.WriteHeader(http.StatusAccepted)
}

func (c *Collector) flush(ctx context.Context) {
	for {
		c.mu.Lock()
		n := min(len(c.unsent), perWrite)
		batch := c.unsent[:n:n]
		c.mu.Unlock()
		if n == 0 {
			return
		}
		if err := c.store(ctx, batch); err != nil {
			slog.Warn("readings kept for the next flush", "err", err)
			return
		}
		c.mu.Lock()
		c.unsent = c.unsent[n:]
		c.mu.Unlock()
	}
}
