package marina

import (
	"net/http"

	"example.com/incidents/marina-admission-ticket/good/meter"
)

type API struct {
	Export func(boat string)
	load   meter.Gauge
}

func (a *API) Start(w http.ResponseWriter, r *http.Request) {
	t := a.load.Begin()
	if t == nil {
		w.WriteHeader(http.StatusTooManyRequests)
		return
	}
	go a.export(t, r.FormValue("boat"))
	w.WriteHeader(http.StatusAccepted)
}

func (a *API) export(t *meter.Ticket, boat string) {
	defer t.End()
	a.Export(boat)
}
