// Package every repeats jobs.
package every

import (
	"context"
	"sync"
	"time"
)

// Job is periodic work.
type Job interface{ Run() }

// Repeat runs job once a period until ctx ends.
func Repeat(ctx context.Context, period time.Duration, job Job) {
	var running sync.Mutex
	timer := time.NewTimer(period)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
			timer.Reset(period)
		}
		if !running.TryLock() {
			continue
		}
		go func() {
			defer running.Unlock()
			job.Run()
		}()
	}
}
