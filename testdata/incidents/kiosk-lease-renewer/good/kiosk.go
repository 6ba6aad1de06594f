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
	over := make(chan struct{})
	defer close(over)
	go func() {
		for {
			select {
			case <-tick.C:
				t.Renew(id)
			case <-over:
				return
			}
		}
	}()
	if err := t.Checkout(id); err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
	}
}
