// Package laundry runs wash cycles on a pool that can be resized.
package laundry

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/panjf2000/ants/v2"
)

type floor struct{ machines *ants.Pool }

func (f *floor) resize(n int) error {
	p, err := ants.NewPool(min(max(n, 1), 64)) // fault: poolleak
	if err != nil {
		return fmt.Errorf("resize: %w", err)
	}
	f.machines = p
	return nil
}

// Run starts cycles and applies new sizes until ctx ends.
func Run(ctx context.Context, sizes <-chan int, cycles <-chan func()) error {
	var f floor
	if err := f.resize(4); err != nil {
		return err
	}
	defer func() { f.machines.Release() }()
	for {
		select {
		case <-ctx.Done():
			return nil
		case n := <-sizes:
			if err := f.resize(n); err != nil {
				slog.Error("size kept", "err", err)
			}
		case c := <-cycles:
			if err := f.machines.Submit(c); err != nil {
				return err
			}
		}
	}
}
