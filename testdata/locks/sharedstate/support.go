package sharedstate

import (
	"net/http"
	"testing"
)

// A test sends its requests one after another.
var requested = map[string]bool{}

func stub(t *testing.T) http.HandlerFunc {
	return func(_ http.ResponseWriter, r *http.Request) {
		t.Log(r.Method)
		requested[r.URL.Path] = true
	}
}
