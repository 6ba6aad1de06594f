// Package florist prints gift cards for orders.
package florist

import (
	"net"
	"net/http"

	"github.com/panjf2000/ants/v2"
)

// Shop takes orders.
type Shop struct {
	print func(message string)
}

// Serve takes orders on ln until it closes.
func Serve(ln net.Listener, printCard func(string)) error {
	s := &Shop{print: printCard}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /cards", s.card)
	return http.Serve(ln, mux)
}

func (s *Shop) card(w http.ResponseWriter, r *http.Request) {
	message := r.FormValue("message")
	err := ants.Submit(func() { s.print(message) }) // fault: unboundedpool
	if err != nil {
		http.Error(w, err.Error(), http.StatusTooManyRequests)
		return
	}
	w.WriteHeader(http.StatusAccepted)
}
