package pools

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/poolvet/poolvet/poolkit"
)

// timers are the ways to run a task after a delay. Each returns a cancel.
var timers = []struct {
	name string
	open func(b *testing.B, task func()) (after func(time.Duration) (cancel func()))
}{
	{"poolkit", func(b *testing.B, task func()) func(time.Duration) func() {
		const room = 1_000_000
		p := newKit(b, runtime.GOMAXPROCS(0), poolkit.FIFO(room), poolkit.Abort)
		s, err := poolkit.NewScheduler(p, poolkit.SchedulerConfig{Name: "bench", Capacity: room})
		must(err)
		b.Cleanup(func() { must(s.Close()) })
		typed := func(context.Context) (struct{}, error) { task(); return struct{}{}, nil }
		return func(delay time.Duration) func() {
			f, err := poolkit.After(background, s, delay, typed)
			must(err)
			return f.Cancel
		}
	}},
	{"AfterFunc", func(_ *testing.B, task func()) func(time.Duration) func() {
		return func(delay time.Duration) func() {
			t := time.AfterFunc(delay, task)
			return func() { t.Stop() }
		}
	}},
}

// BenchmarkReschedule cancels one pending task and schedules another.
func BenchmarkReschedule(b *testing.B) {
	for _, pending := range []int{1000, 100_000} {
		for _, timer := range timers {
			b.Run(fmt.Sprintf("pending=%d/pool=%s", pending, timer.name), func(b *testing.B) {
				after, random := timer.open(b, func() {}), rand.New(rand.NewPCG(1, 2))
				schedule := func() func() { return after(time.Hour + time.Duration(random.Int64N(int64(time.Hour)))) }
				cancels := make([]func(), pending)
				for i := range cancels {
					cancels[i] = schedule()
				}
				b.ReportAllocs()
				for b.Loop() {
					i := random.IntN(pending)
					cancels[i]()
					cancels[i] = schedule()
				}
				for _, cancel := range cancels {
					cancel()
				}
			})
		}
	}
}

// BenchmarkDelayed schedules tasks a millisecond ahead and waits for them all.
func BenchmarkDelayed(b *testing.B) {
	for _, timer := range timers {
		b.Run("pool="+timer.name, func(b *testing.B) {
			toCompletion(b, 1, func(done func()) func() {
				after := timer.open(b, done)
				return func() { after(time.Millisecond) }
			})
		})
	}
}
