// Package vending sends a new price list to every vending machine.
package vending

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/panjf2000/ants/v2"
)

const maxTries = 3

// Fleet reaches machines over the mobile network.
type Fleet interface {
	Push(ctx context.Context, machine string, prices []byte) error
}

// Rollout returns the machines that did not take the prices.
func Rollout(ctx context.Context, fleet Fleet, machines []string, prices []byte) ([]string, error) {
	var (
		wg     sync.WaitGroup
		mu     sync.Mutex
		missed []string
	)
	miss := func(machine string, err error) {
		slog.Warn("prices not taken", "machine", machine, "err", err)
		mu.Lock()
		defer mu.Unlock()
		missed = append(missed, machine)
	}
	pool, err := ants.NewPoolWithFunc(20, func(arg any) {
		defer wg.Done()
		machine := arg.(string)
		ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
		defer cancel()
		if err := fleet.Push(ctx, machine, prices); err != nil {
			miss(machine, err)
		}
	})
	if err != nil {
		return nil, err
	}
	defer pool.Release()

	for try := 0; try < maxTries && len(machines) > 0; try++ {
		for _, machine := range machines {
			wg.Add(1)
			if err := pool.Invoke(machine); err != nil {
				wg.Done()
				miss(machine, err)
			}
		}
		wg.Wait()
		machines, missed = missed, nil
	}
	return machines, nil
}
