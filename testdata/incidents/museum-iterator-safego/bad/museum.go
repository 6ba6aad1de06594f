// Package museum prints the tickets that visitors order.
package museum

import (
	"example.com/incidents/museum-iterator-safego/bad/guard"
	"example.com/incidents/museum-iterator-safego/bad/inbox"
)

// Print prints each order that recv returns.
func Print(recv func() (string, error), printer func(order string)) {
	for order := range inbox.All(recv) {
		guard.Go(func() { // fault: unboundedgo
			printer(order)
		})
	}
}
