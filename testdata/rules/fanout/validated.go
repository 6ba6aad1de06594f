package fanout

import (
	"errors"
	"net/http"
	"sync"
)

type Order struct{ Items, Notes, Tags []string }

func (o *Order) validate() error {
	if len(o.Items) > 20 {
		return errors.New("too many items")
	}
	return nil
}

func (o *Order) isWordy() bool {
	if len(o.Notes) > 20 {
		return true
	}
	return false
}

func (o *Order) Place(work Work) error {
	if err := o.validate(); err != nil || o.isWordy() {
		return err
	}
	for _, item := range o.Items {
		go work(item)
	}
	for _, note := range o.Notes {
		go work(note) // want `fanout`
	}
	return nil
}

func Tagger(decode func(*http.Request) Order, work Work) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		order := decode(r)
		if len(order.Tags) > 8 {
			http.Error(w, "too many tags", http.StatusBadRequest)
			return
		}
		var wg sync.WaitGroup
		for _, tag := range order.Tags {
			wg.Go(func() { work(tag) })
		}
		wg.Wait()
	}
}
