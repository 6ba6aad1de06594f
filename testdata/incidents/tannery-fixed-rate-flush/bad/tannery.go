// Package tannery traces the requests of the order service.
package tannery

import (
	"context"
	"log/slog"
	"net/http"
	"sync"
	"time"
)

const batchSize = 100

// Tracer collects spans.
type Tracer struct {
	mu    sync.Mutex
	spans []time.Duration
}

// Wrap times each request to next.
func (t *Tracer) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start := time.Now()
		next.ServeHTTP(w, r)
		t.mu.Lock()
		defer t.mu.Unlock()
		t.spans = append(t.spans, time.Since(start)) // fault: unboundedqueue
	})
}

// Export sends a batch each second until ctx ends.
func (t *Tracer) Export(ctx context.Context, send func([]time.Duration) error) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
		t.mu.Lock()
		n := min(len(t.spans), batchSize)
		batch := t.spans[:n:n]
		t.spans = t.spans[n:]
		t.mu.Unlock()
		if err := send(batch); err != nil {
			slog.Warn("spans lost", "count", n, "err", err)
		}
	}
}
