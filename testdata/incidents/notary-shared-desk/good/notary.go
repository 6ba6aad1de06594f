// Package notary verifies and seals deeds.
package notary

import (
	"fmt"
	"log/slog"
	"net/http"

	"example.com/incidents/notary-shared-desk/good/desk"
)

// Office is the sealing endpoint.
type Office struct {
	deeds         *desk.Pool
	seals         *desk.Pool
	verify, stamp func(string) error
}

// New starts an office. Close it after the server has stopped.
func New(verify, stamp func(string) error) *Office {
	return &Office{deeds: desk.New(8), seals: desk.New(2), verify: verify, stamp: stamp}
}

// Close ends the workers.
func (o *Office) Close() {
	o.deeds.Close()
	o.seals.Close()
}

func (o *Office) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	id := r.FormValue("deed")
	err := o.deeds.Do(func() error {
		if err := o.verify(id); err != nil {
			return fmt.Errorf("verify: %w", err)
		}
		return o.seal(id)
	})
	if err != nil {
		slog.Warn("deed refused", "deed", id, "err", err)
		http.Error(w, "deed refused", http.StatusUnprocessableEntity)
	}
}

func (o *Office) seal(id string) error {
	return o.seals.Do(func() error { return o.stamp(id) })
}
