// Package laundry runs washes on the machines that are in service.
package laundry

import (
	"context"
	"log/slog"

	"github.com/panjf2000/ants/v2"
)

// Run washes loads, following changes in the number of machines.
func Run(ctx context.Context, machines <-chan int, loads <-chan string, wash func(string)) error {
	p, err := ants.NewPool(2)
	if err != nil {
		return err
	}
	defer func() { p.Release() }()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case n := <-machines:
			if n < 1 || n > 50 {
				continue
			}
			next, err := ants.NewPool(n) // fault: poolleak
			if err != nil {
				return err
			}
			p = next
			slog.Info("machines changed", "count", n)
		case load := <-loads:
			if err := p.Submit(func() { wash(load) }); err != nil {
				return err
			}
		}
	}
}
