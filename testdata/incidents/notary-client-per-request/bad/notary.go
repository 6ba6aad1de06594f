// Package notary stamps deeds.
package notary

import (
	"net"
	"net/http"

	"example.com/incidents/notary-client-per-request/bad/stamp"
)

// Serve stamps the deeds posted on ln.
func Serve(ln net.Listener, sign func(string)) error {
	return http.Serve(ln, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c, err := stamp.NewClient(sign) // fault: poolleak
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		if err := c.Stamp(r.FormValue("deed")); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		}
	}))
}
