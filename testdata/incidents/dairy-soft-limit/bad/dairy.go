// Package dairy grades milk samples as they are delivered.
package dairy

import (
	"context"
	"log/slog"

	"golang.org/x/sync/semaphore"
)

// Delivery is a sample from the broker.
type Delivery interface {
	Body() []byte
	Ack()
	Requeue()
}

// Consume grades deliveries until in closes or ctx ends.
func Consume(ctx context.Context, in <-chan Delivery, grade func(context.Context, []byte) error) {
	slots := semaphore.NewWeighted(32)
	for d := range in {
		if ctx.Err() != nil {
			d.Requeue()
			return
		}
		held := slots.TryAcquire(1)
		if !held {
			slog.Warn("graders are saturated")
		}
		go func() { // fault: unboundedgo
			if held {
				defer slots.Release(1)
			}
			if err := grade(ctx, d.Body()); err != nil {
				slog.Error("grading failed", "err", err)
				d.Requeue()
				return
			}
			d.Ack()
		}()
	}
}
