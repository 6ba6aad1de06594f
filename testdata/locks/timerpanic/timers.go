package timerpanic

import (
	"context"
	"log"
	"time"
)

type cache struct{ stale chan struct{} }

func (c *cache) evict() { refresh() }

var refresh func()

func logPanic() { log.Print(recover()) }

func guarded(run func()) {
	defer logPanic()
	run()
}

func (c *cache) exposed(ctx context.Context) {
	time.AfterFunc(time.Second, c.evict) // want `timerpanic: a panic in the task of time.AfterFunc ends the process; recover in each run`
	time.AfterFunc(time.Second, func() { // want `the task of time.AfterFunc`
		defer recover() // recovers nothing: no deferred function calls it
		c.evict()
	})
	go func() { // want `a panic in this goroutine's periodic work ends the process`
		for range time.Tick(time.Second) {
			c.evict()
		}
	}()
	go c.sweep(ctx) // want `periodic work`
	go func() {     // want `periodic work`
		for {
			c.evict()
			time.Sleep(time.Second)
		}
	}()
}

func (c *cache) sweep(ctx context.Context) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		c.evict()
	}
}

func (c *cache) safe(cancel context.CancelFunc, jobs chan func()) {
	time.AfterFunc(time.Second, cancel)
	time.AfterFunc(time.Second, func() {
		log.Print("stale")
		cancel()
		close(c.stale)
	})
	time.AfterFunc(time.Second, func() {
		defer logPanic()
		c.evict()
	})
	go func() {
		for range time.Tick(time.Second) {
			guarded(c.evict)
		}
	}()
	go func() {
		for job := range jobs {
			job()
		}
	}()
}
