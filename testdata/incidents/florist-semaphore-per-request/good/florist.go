// Package florist takes in product photos and makes their thumbnails.
package florist

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/url"

	"golang.org/x/sync/semaphore"
)

const (
	budgetBytes = 256 << 20
	minCharge   = 8 << 20 // decoding costs this much even for a small file
)

// Photo is one uploaded picture.
type Photo struct {
	SKU  string
	JPEG []byte
}

// Uploads answers before the last thumbnails are ready.
type Uploads struct {
	shrink func([]byte) ([]byte, error)
	put    func(name string, data []byte) error
	memory *semaphore.Weighted
}

// NewUploads returns the handler for POST /photos.
func NewUploads(shrink func([]byte) ([]byte, error), put func(string, []byte) error) *Uploads {
	return &Uploads{shrink: shrink, put: put, memory: semaphore.NewWeighted(budgetBytes)}
}

func (u *Uploads) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var photos []Photo
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 64<<20)).Decode(&photos); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	for _, p := range photos {
		charge := max(int64(len(p.JPEG)), minCharge)
		if err := u.memory.Acquire(r.Context(), charge); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		go func() {
			defer u.memory.Release(charge)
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
