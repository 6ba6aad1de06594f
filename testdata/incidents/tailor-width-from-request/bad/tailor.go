// Package tailor recuts stored patterns on demand.
package tailor

import (
	"context"
	"log/slog"
	"net/http"
	"strconv"
	"sync"
)

// Recut is an http.Handler that runs one pass, split into shards.
type Recut struct {
	Shard func(ctx context.Context, i, of int) error
}

func (h *Recut) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	n, err := strconv.Atoi(r.URL.Query().Get("shards"))
	if err != nil || n < 1 {
		http.Error(w, "bad shard count", http.StatusBadRequest)
		return
	}
	var wg sync.WaitGroup
	for i := 0; i < n; i++ {
		wg.Add(1)
		go func() { // fault: unboundedgo
			defer wg.Done()
			if err := h.Shard(r.Context(), i, n); err != nil {
				slog.Error("shard failed", "shard", i, "err", err)
			}
		}()
	}
	wg.Wait()
	w.WriteHeader(http.StatusNoContent)
}
