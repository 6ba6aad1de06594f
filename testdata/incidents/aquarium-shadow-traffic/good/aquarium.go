// Package aquarium serves bookings and tries them on a new backend too.
package aquarium

import (
	"context"
	"log/slog"
	"net/http"

	"golang.org/x/sync/semaphore"
)

// Backend takes a booking.
type Backend interface {
	Book(ctx context.Context, visitor string) error
}

// Handler books on live and repeats the booking on trial.
func Handler(live, trial Backend) http.HandlerFunc {
	copies := semaphore.NewWeighted(64)
	return func(w http.ResponseWriter, r *http.Request) {
		visitor := r.FormValue("visitor")
		if err := live.Book(r.Context(), visitor); err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		w.WriteHeader(http.StatusCreated)
		ctx := context.WithoutCancel(r.Context())
		if !copies.TryAcquire(1) {
			return
		}
		go func() {
			defer copies.Release(1)
			if err := trial.Book(ctx, visitor); err != nil {
				slog.Info("trial differs", "err", err)
			}
		}()
	}
}
