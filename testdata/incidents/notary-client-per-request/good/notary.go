// Package notary stamps deeds.
package notary

import (
	"net"
	"net/http"

	"example.com/incidents/notary-client-per-request/good/stamp"
)

// Serve stamps the deeds posted on ln.
func Serve(ln net.Listener, sign func(string)) error {
	c, err := stamp.NewClient(sign)
	if err != nil {
		return err
	}
	defer c.Close()
	return http.Serve(ln, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := c.Stamp(r.FormValue("deed")); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		}
	}))
}
