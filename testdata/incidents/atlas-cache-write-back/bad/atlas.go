// Package atlas serves rendered map tiles.
package atlas

import (
	"context"
	"net/http"
	"strings"

	"example.com/incidents/atlas-cache-write-back/bad/tilecache"
)

// Tiles is an http.Handler.
type Tiles struct {
	Cache  *tilecache.Cache
	Render func(ctx context.Context, key string) ([]byte, error)
}

func (t *Tiles) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	key := strings.TrimPrefix(r.URL.Path, "/tiles/")
	tile, ok := t.Cache.Get(r.Context(), key)
	if !ok {
		var err error
		if tile, err = t.Render(r.Context(), key); err != nil {
			http.Error(w, "tile not rendered", http.StatusBadGateway)
			return
		}
		t.Cache.PutLater(key, tile) // fault: unboundedgo
	}
	w.Header().Set("Content-Type", "image/png")
	w.Write(tile)
}
