// Package florist takes in product photos and makes their thumbnails.
package florist

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/url"

	"golang.org/x/sync/semaphore"
)

const parallel = 4

// Photo is one uploaded picture.
type Photo struct {
	SKU  string
	JPEG []byte
}

// Uploads answers before the last thumbnails are ready.
type Uploads struct {
	shrink func([]byte) ([]byte, error)
	put    func(name string, data []byte) error
}

// NewUploads returns the handler for POST /photos.
func NewUploads(shrink func([]byte) ([]byte, error), put func(string, []byte) error) *Uploads {
	return &Uploads{shrink: shrink, put: put}
}

func (u *Uploads) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var photos []Photo
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 64<<20)).Decode(&photos); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	sem := semaphore.NewWeighted(parallel)
	for _, p := range photos {
		if err := sem.Acquire(r.Context(), 1); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		go func() { // fault: unboundedgo
			defer sem.Release(1)
			if err := u.thumbnail(p); err != nil {
				slog.Error("no thumbnail", "sku", p.SKU, "err", err)
			}
		}()
	}
	w.WriteHeader(http.StatusAccepted)
}

func (u *Uploads) thumbnail(p Photo) error {
	small, err := u.shrink(p.JPEG)
	if err != nil {
		return err
	}
	return u.put(url.PathEscape(p.SKU)+".thumb.jpg", small)
}
