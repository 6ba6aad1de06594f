package pools

import (
	"slices"
	"testing"
	"time"
)

// BenchmarkLatency submits one task at a time to a pool that has gone to sleep,
// and reports the time from the submit to the start of the task. The submitter
// either waits for the task or goes on computing.
func BenchmarkLatency(b *testing.B) {
	for _, submitter := range []string{"waits", "computes"} {
		for _, c := range everyone {
			b.Run("submitter="+submitter+"/pool="+c.name, func(b *testing.B) {
				submit := c.open(b, 4)
				started := make(chan time.Time, 1)
				task := func() { started <- time.Now() }
				var delays []time.Duration
				for b.Loop() {
					compute(100) // long enough for the other threads to park
					submitted := time.Now()
					submit(task)
					for submitter == "computes" && len(started) == 0 {
						compute(1)
					}
					delays = append(delays, (<-started).Sub(submitted))
				}
				slices.Sort(delays)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(delays[len(delays)/2]), "p50-ns")
				b.ReportMetric(float64(delays[len(delays)*99/100]), "p99-ns")
			})
		}
	}
}
