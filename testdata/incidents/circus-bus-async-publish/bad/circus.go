// Package circus announces ticket sales to the foyer display.
package circus

import (
	"context"
	"fmt"

	"example.com/incidents/circus-bus-async-publish/bad/bus"
)

// Sale is one ticket sold.
type Sale struct{ Seat string }

// Announce publishes the sales that next returns.
func Announce(ctx context.Context, b *bus.Bus[Sale], next func(context.Context) (Sale, error)) error {
	for ctx.Err() == nil {
		s, err := next(ctx)
		if err != nil {
			return fmt.Errorf("sales feed: %w", err)
		}
		b.Publish(s)
	}
	return nil
}
