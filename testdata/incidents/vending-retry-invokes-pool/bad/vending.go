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

type push struct {
	machine string
	try     int
}

// Rollout returns the machines that did not take the prices.
func Rollout(ctx context.Context, fleet Fleet, machines []string, prices []byte) ([]string, error) {
	var (
		wg     sync.WaitGroup
		mu     sync.Mutex
		missed []string
		pool   *ants.PoolWithFunc
	)
	miss := func(machine string, err error) {
		slog.Warn("prices not taken", "machine", machine, "err", err)
		mu.Lock()
		defer mu.Unlock()
		missed = append(missed, machine)
	}
	pool, err := ants.NewPoolWithFunc(20, func(arg any) {
		defer wg.Done()
		p := arg.(push)
		ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
		defer cancel()
		err := fleet.Push(ctx, p.machine, prices)
		if err != nil && p.try < maxTries {
			wg.Add(1)
			if err = pool.Invoke(push{p.machine, p.try + 1}); err != nil { // fault: pooldeadlock
				wg.Done()
			}
		}
		if err != nil {
			miss(p.machine, err)
		}
	})
	if err != nil {
		return nil, err
	}
	defer pool.Release()

	for _, machine := range machines {
		wg.Add(1)
		if err := pool.Invoke(push{machine, 1}); err != nil {
			wg.Done()
			miss(machine, err)
		}
	}
	wg.Wait()
	return missed, nil
}
