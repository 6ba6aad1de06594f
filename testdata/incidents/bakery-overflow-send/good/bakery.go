// Package bakery passes till orders to the kitchen.
package bakery

import (
	"encoding/json"
	"fmt"
	"io"
)

// Order is one ticket.
type Order struct {
	Item  string
	Count int
}

// Counter feeds the kitchen.
type Counter struct {
	Kitchen chan<- Order
	Quit    <-chan struct{}
}

// Read forwards the orders of one till.
func (c *Counter) Read(till io.Reader) error {
	dec := json.NewDecoder(till)
	for {
		var o Order
		if err := dec.Decode(&o); err != nil {
			return fmt.Errorf("till: %w", err)
		}
		select {
		case c.Kitchen <- o:
		case <-c.Quit:
			return nil
		}
	}
}
