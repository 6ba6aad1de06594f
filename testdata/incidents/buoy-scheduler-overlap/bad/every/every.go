// Package every repeats jobs.
package every

import (
	"context"
	"time"
)

// Job is periodic work.
type Job interface{ Run() }

// Repeat runs job once a period until ctx ends.
func Repeat(ctx context.Context, period time.Duration, job Job) {
	timer := time.NewTimer(period)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
			timer.Reset(period)
		}
		go job.Run() // fault: unboundedgo
	}
}
