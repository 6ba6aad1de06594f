package levels

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

func NeverRefusedWarning(slots *semaphore.Weighted) {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() { // want `rawgo`
		if err := slots.Acquire(context.Background(), 1); err != nil {
			return // want `lostdone`
		}
		defer slots.Release(1)
		defer wg.Done()
		work("")
	}()
	wg.Wait()
}

func CancellableError(ctx context.Context, slots *semaphore.Weighted) {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() { // want `rawgo`
		if err := slots.Acquire(ctx, 1); err != nil {
			return // want `lostdone`
		}
		defer slots.Release(1)
		defer wg.Done()
		work("")
	}()
	wg.Wait()
}
