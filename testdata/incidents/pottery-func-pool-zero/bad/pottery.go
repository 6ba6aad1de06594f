package pottery

import (
	"net/http"

	"github.com/panjf2000/ants/v2"
)

type Glazer struct {
	workers *ants.PoolWithFunc
}

func New(glaze func(string)) (*Glazer, error) {
	g := new(Glazer)
	p, err := ants.NewPoolWithFunc(0, func(v any) { // fault: unboundedpool
		glaze(v.(string))
	})
	if err != nil {
		return nil, err
	}
	g.workers = p
	return g, nil
}

func (g *Glazer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := g.workers.Invoke(r.FormValue("pot")); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	}
}

func (g *Glazer) Close() { g.workers.Release() }
