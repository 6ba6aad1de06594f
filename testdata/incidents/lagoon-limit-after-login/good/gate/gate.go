// Package gate limits how many callers are inside at once.
package gate

import "sync"

// Gate is a counter with a ceiling.
type Gate struct {
	mu           sync.Mutex
	inside, most int
}

// New returns a Gate for n callers.
func New(n int) *Gate { return &Gate{most: n} }

// Enter reports whether there was room.
func (g *Gate) Enter() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.inside >= g.most {
		return false
	}
	g.inside++
	return true
}

// Leave undoes a successful Enter.
func (g *Gate) Leave() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.inside--
}
