package cannery

import (
	"net/http"

	"example.com/incidents/cannery-close-misses-workers/good/labels"
)

type API struct{ Print func(string) }

func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	lw := labels.NewWriter(a.Print)
	defer lw.Close()
	for _, can := range r.URL.Query()["can"] {
		lw.Add(can)
	}
}
