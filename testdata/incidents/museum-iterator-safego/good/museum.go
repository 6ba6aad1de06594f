// Package museum prints the tickets that visitors order.
package museum

import (
	"example.com/incidents/museum-iterator-safego/good/guard"
	"example.com/incidents/museum-iterator-safego/good/inbox"
)

// Print prints each order that recv returns.
func Print(recv func() (string, error), printer func(order string)) {
	busy := make(chan struct{}, 6)
	for order := range inbox.All(recv) {
		busy <- struct{}{}
		guard.Go(func() {
			defer func() { <-busy }()
			printer(order)
		})
	}
}
