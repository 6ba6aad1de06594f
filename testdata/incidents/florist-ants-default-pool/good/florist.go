// Package florist prints gift cards for orders.
package florist

import (
	"net"
	"net/http"

	"github.com/panjf2000/ants/v2"
)

// Shop takes orders.
type Shop struct {
	print   func(message string)
	presses *ants.Pool
}

// Serve takes orders on ln until it closes.
func Serve(ln net.Listener, printCard func(string)) error {
	s := &Shop{print: printCard}
	presses, err := ants.NewPool(10, ants.WithNonblocking(true))
	if err != nil {
		return err
	}
	defer presses.Release()
	s.presses = presses
	mux := http.NewServeMux()
	mux.HandleFunc("POST /cards", s.card)
	return http.Serve(ln, mux)
}

func (s *Shop) card(w http.ResponseWriter, r *http.Request) {
	message := r.FormValue("message")
	err := s.presses.Submit(func() { s.print(message) })
	if err != nil {
		http.Error(w, err.Error(), http.StatusTooManyRequests)
		return
	}
	w.WriteHeader(http.StatusAccepted)
}
