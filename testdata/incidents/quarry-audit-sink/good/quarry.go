// Package quarry serves the weighbridge API.
package quarry

import (
	"context"
	"net/http"

	"example.com/incidents/quarry-audit-sink/good/trail"
)

type recorder interface{ Record(entry string) }

type api struct{ audit recorder }

// Routes returns the API. Audit entries go to ship until ctx ends.
func Routes(ctx context.Context, ship func(context.Context, string) error) http.Handler {
	a := &api{audit: trail.NewRemote(ctx, ship)}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /loads/{truck}", a.weigh)
	return mux
}

func (a *api) weigh(w http.ResponseWriter, r *http.Request) {
	tonnes := r.FormValue("tonnes")
	if tonnes == "" {
		http.Error(w, "tonnes is required", http.StatusBadRequest)
		return
	}
	a.audit.Record(r.PathValue("truck") + " " + tonnes)
	w.WriteHeader(http.StatusNoContent)
}
