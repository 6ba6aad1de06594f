package marina

import (
	"net/http"

	"example.com/incidents/marina-admission-ticket/bad/meter"
)

type API struct {
	Export func(boat string)
	load   meter.Gauge
}

func (a *API) Start(w http.ResponseWriter, r *http.Request) {
	t := a.load.Begin()
	go a.export(t, r.FormValue("boat")) // fault: unboundedgo
	w.WriteHeader(http.StatusAccepted)
}

func (a *API) export(t *meter.Ticket, boat string) {
	defer t.End()
	a.Export(boat)
}
