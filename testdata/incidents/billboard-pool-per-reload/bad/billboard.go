// Package billboard sends adverts to roadside screens.
package billboard

import (
	"net/http"
	"sync"

	"example.com/incidents/billboard-pool-per-reload/bad/pusher"
)

// Config comes from the configuration service, which resends it on every deploy.
type Config struct {
	Gateway string
	Senders int
}

// Network is the set of screens.
type Network struct {
	mu   sync.RWMutex
	pool *pusher.Pool
}

// Watch applies each configuration until updates is closed.
func (n *Network) Watch(updates <-chan Config) {
	for cfg := range updates {
		n.apply(cfg)
	}
}

func (n *Network) apply(cfg Config) {
	next := pusher.Start(cfg.Gateway, cfg.Senders) // fault: poolleak
	n.mu.Lock()
	n.pool = next
	n.mu.Unlock()
}

func (n *Network) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	n.mu.RLock()
	defer n.mu.RUnlock()
	if n.pool == nil || !n.pool.Offer(pusher.Advert{Screen: r.FormValue("screen"), Text: r.FormValue("text")}) {
		http.Error(w, "try again later", http.StatusServiceUnavailable)
		return
	}
	w.WriteHeader(http.StatusAccepted)
}
