// Package hostel mails booking confirmations.
package hostel

import (
	"errors"
	"net/http"
	"strings"
)

// Mailer sends mail in the background.
type Mailer struct {
	outbox chan string
}

// New starts a Mailer.
func New(send func(to string)) *Mailer {
	m := &Mailer{outbox: make(chan string, 100)}
	go func() {
		for to := range m.outbox {
			send(to)
		}
	}()
	return m
}

func (m *Mailer) enqueue(to string) error {
	if !strings.Contains(to, "@") {
		return errors.New("not an address")
	}
	select {
	case m.outbox <- to:
	default:
		go func() { m.outbox <- to }() // fault: unboundedgo
	}
	return nil
}

// Confirm is the handler for confirmation requests.
func (m *Mailer) Confirm(w http.ResponseWriter, r *http.Request) {
	if err := m.enqueue(r.FormValue("guest")); err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
	}
}
