// Package vineyard mirrors catalogue reads to a candidate backend.
package vineyard

import (
	"context"
	"log/slog"
	"net/http"
)

// Mirror passes each GET to replay as well as to next.
func Mirror(next http.Handler, replay func(context.Context, string) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if eligible(r) {
			ctx, uri := context.WithoutCancel(r.Context()), r.URL.RequestURI()
			go func() { // fault: unboundedgo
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
