// Package bakery sends orders to the ovens.
package bakery

import (
	"context"
	"sync"
	"time"
)

// Dispatcher delivers orders.
type Dispatcher struct {
	Orders <-chan string
	Send   func(context.Context, string) error
}

// Run delivers orders until the channel closes.
func (d *Dispatcher) Run(ctx context.Context) {
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() { d.work(ctx) })
	}
	wg.Wait()
}

func (d *Dispatcher) work(ctx context.Context) {
	for order := range d.Orders {
		if err := d.Send(ctx, order); err != nil {
			go d.retry(ctx, order) // fault: unboundedgo
		}
	}
}

func (d *Dispatcher) retry(ctx context.Context, order string) {
	for delay := time.Second; ; delay = min(2*delay, time.Minute) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(delay):
		}
		if d.Send(ctx, order) == nil {
			return
		}
	}
}
