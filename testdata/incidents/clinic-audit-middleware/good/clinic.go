// Package clinic serves patient records and notes who read them.
package clinic

import (
	"net/http"

	"example.com/incidents/clinic-audit-middleware/good/trail"
)

// Recorder keeps access records.
type Recorder interface{ Record(user, path string) }

// Handler wraps records with an access trail.
func Handler(records http.Handler, store func(line string)) http.Handler {
	return audited(trail.New(store), records)
}

func audited(rec Recorder, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r)
		rec.Record(r.Header.Get("X-User"), r.URL.Path)
	})
}
