// Package aviary looks up ringed birds.
package aviary

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"strings"

	"example.com/incidents/aviary-abandoned-cursor/good/rings"
)

// Lookup serves the first ring that has the given prefix.
type Lookup struct{ Book *rings.Book }

func (l *Lookup) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	prefix := r.FormValue("prefix")
	if prefix == "" {
		http.Error(w, "prefix is required", http.StatusBadRequest)
		return
	}
	for ring := range l.Book.All() {
		if strings.HasPrefix(ring, prefix) {
			if err := json.NewEncoder(w).Encode(ring); err != nil {
				slog.Debug("client went away", "err", err)
			}
			return
		}
	}
	http.NotFound(w, r)
}
