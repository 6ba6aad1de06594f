// Package admit counts work in progress.
package admit

// Gate has a number of places.
type Gate struct{ places chan struct{} }

// New returns a Gate with n places.
func New(n int) *Gate { return &Gate{places: make(chan struct{}, n)} }

// Enter waits for a place.
func (g *Gate) Enter() (leave func()) {
	g.places <- struct{}{}
	return func() { <-g.places }
}
