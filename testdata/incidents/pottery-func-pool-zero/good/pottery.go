package pottery

import (
	"net/http"

	"github.com/panjf2000/ants/v2"
	"golang.org/x/sync/semaphore"
)

type Glazer struct {
	workers *ants.PoolWithFunc
	room    *semaphore.Weighted
}

func New(glaze func(string)) (*Glazer, error) {
	g := new(Glazer)
	g.room = semaphore.NewWeighted(48)
	p, err := ants.NewPoolWithFunc(0, func(v any) {
		defer g.room.Release(1)
		glaze(v.(string))
	})
	if err != nil {
		return nil, err
	}
	g.workers = p
	return g, nil
}

func (g *Glazer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if g.room.Acquire(r.Context(), 1) != nil {
		return
	}
	if err := g.workers.Invoke(r.FormValue("pot")); err != nil {
		g.room.Release(1)
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	}
}

func (g *Glazer) Close() { g.workers.Release() }
