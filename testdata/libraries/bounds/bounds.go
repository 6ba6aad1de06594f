// Package bounds holds limits that the inventory cannot give as their plain size.
package bounds

import (
	"context"
	"sync/atomic"

	"github.com/panjf2000/ants/v2"
	"golang.org/x/sync/semaphore"
)

// Tuned resizes its pool.
func Tuned(workers int, work func()) error {
	pool, _ := ants.NewPool(8)
	defer pool.Release()
	pool.Tune(workers)
	return pool.Submit(work)
}

func Bytes(ctx context.Context, in <-chan []byte, work func([]byte)) {
	budget := semaphore.NewWeighted(64 << 20)
	for body := range in {
		if budget.Acquire(ctx, int64(len(body))) != nil {
			return
		}
		go func() {
			defer budget.Release(int64(len(body)))
			work(body)
		}()
	}
}

func Slots(ctx context.Context, in <-chan []byte, work func([]byte)) {
	slots := semaphore.NewWeighted(4)
	for body := range in {
		if slots.Acquire(ctx, 1) != nil {
			return
		}
		go func() {
			defer slots.Release(1)
			work(body)
		}()
	}
}

func Lanes(in <-chan []byte, work func([]byte)) {
	var busy [8]atomic.Bool
	for body := range in {
		if lane := len(body) % len(busy); busy[lane].CompareAndSwap(false, true) {
			go func() { // want `rawgo`
				defer busy[lane].Store(false)
				work(body)
			}()
		}
	}
}
