// Package radio plays listeners' requests in order.
package radio

import (
	"container/list"
	"context"
	"log/slog"
	"net/http"
	"sync"
	"time"
)

// Desk takes requests over HTTP.
type Desk struct {
	mu      sync.Mutex
	waiting list.List
}

func (d *Desk) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	song := r.FormValue("song")
	d.mu.Lock()
	defer d.mu.Unlock()
	d.waiting.PushBack(song) // fault: unboundedqueue
	w.WriteHeader(http.StatusAccepted)
}

func (d *Desk) next() (string, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.waiting.Len() == 0 {
		return "", false
	}
	return d.waiting.Remove(d.waiting.Front()).(string), true
}

// Run plays requests until ctx ends.
func (d *Desk) Run(ctx context.Context, play func(string) error) {
	for ctx.Err() == nil {
		song, ok := d.next()
		if !ok {
			time.Sleep(time.Second)
		} else if err := play(song); err != nil {
			slog.Warn("not played", "song", song, "err", err)
		}
	}
}
