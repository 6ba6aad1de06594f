// Package turbine forwards vibration samples to a store.
package turbine

import (
	"net/http"
	"sync"
	"time"
)

// Forwarder takes samples over HTTP.
type Forwarder struct {
	mu      sync.Mutex
	samples []string
}

// Start returns a Forwarder that saves samples every second.
func Start(save func(string)) *Forwarder {
	f := &Forwarder{}
	go func() {
		for range time.Tick(time.Second) {
			for _, s := range f.take() {
				save(s)
			}
		}
	}()
	return f
}

func (f *Forwarder) take() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	batch := f.samples
	f.samples = nil
	return batch
}

func (f *Forwarder) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	sample := r.FormValue("sample")
	f.mu.Lock()
	f.samples = append(f.samples, sample) // fault: unboundedqueue
	f.mu.Unlock()
	w.WriteHeader(http.StatusAccepted)
}
