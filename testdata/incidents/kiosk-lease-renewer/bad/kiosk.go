package kiosk

import (
	"net/http"
	"time"
)

type Till struct {
	Renew    func(id string)
	Checkout func(id string) error
}

func (t *Till) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	id := r.FormValue("basket")
	tick := time.NewTicker(5 * time.Second)
	defer tick.Stop()
	go func() { // fault: unboundedgo
		for range tick.C {
			t.Renew(id)
		}
	}()
	if err := t.Checkout(id); err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
	}
}
