// Package vineyard mirrors catalogue reads to a candidate backend.
package vineyard

import (
	"context"
	"log/slog"
	"net/http"

	"golang.org/x/sync/semaphore"
)

// Mirror passes each GET to replay as well as to next.
func Mirror(next http.Handler, replay func(context.Context, string) error) http.Handler {
	copies := semaphore.NewWeighted(64)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if eligible(r) && copies.TryAcquire(1) {
			ctx, uri := context.WithoutCancel(r.Context()), r.URL.RequestURI()
			go func() {
				defer copies.Release(1)
				if err := replay(ctx, uri); err != nil {
					slog.Debug("shadow failed", "uri", uri, "err", err)
				}
			}()
		}
		next.ServeHTTP(w, r)
	})
}

func eligible(r *http.Request) bool {
	return r.Method == http.MethodGet && r.Header.Get("X-Shadow") == ""
}
