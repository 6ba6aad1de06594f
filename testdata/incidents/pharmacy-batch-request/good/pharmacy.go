// Package pharmacy answers stock queries.
package pharmacy

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"sync"
)

const maxBatch = 25

// Stock serves batches of queries.
type Stock struct {
	Count func(ctx context.Context, drug string) int
}

func (s *Stock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var drugs []string
	if err := json.NewDecoder(r.Body).Decode(&drugs); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if len(drugs) > maxBatch {
		http.Error(w, "batch too large", http.StatusRequestEntityTooLarge)
		return
	}
	counts := make([]int, len(drugs))
	var wg sync.WaitGroup
	for i, drug := range drugs {
		wg.Add(1)
		go func() {
			defer wg.Done()
			counts[i] = s.Count(r.Context(), drug)
		}()
	}
	wg.Wait()
	if err := json.NewEncoder(w).Encode(counts); err != nil {
		slog.Debug("reply", "err", err)
	}
}
