// Package foundry simulates the cooling of a casting.
package foundry

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
)

// Simulator runs trials.
type Simulator struct {
	Trial func(ctx context.Context, seed int) float64
}

func (s Simulator) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	trials, err := strconv.Atoi(r.URL.Query().Get("trials"))
	if err != nil || trials < 1 || trials > 32 {
		http.Error(w, "bad number of trials", http.StatusBadRequest)
		return
	}
	minutes := make(chan float64)
	for seed := range trials {
		go func() { minutes <- s.Trial(r.Context(), seed) }()
	}
	var total float64
	for range trials {
		total += <-minutes
	}
	_, _ = fmt.Fprintf(w, "%.1f\n", total/float64(trials))
}
