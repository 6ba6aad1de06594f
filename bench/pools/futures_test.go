package pools

import (
	"context"
	"fmt"
	"testing"

	"github.com/alitto/pond/v2"

	"github.com/poolvet/poolvet/poolkit"
)

// BenchmarkFutures submits a window of tasks and then gets their results. A
// window of one is a round trip.
func BenchmarkFutures(b *testing.B) {
	for _, kind := range []string{"background", "cancellable"} {
		ctx := background
		if kind == "cancellable" {
			ctx = b.Context()
		}
		for _, window := range []int{1, 256} {
			name := fmt.Sprintf("context=%s/window=%d/pool=", kind, window)
			b.Run(name+"poolkit", func(b *testing.B) {
				p := newKit(b, 4, poolkit.FIFO(queueSize), poolkit.Block)
				inWindows(b, window, func() *poolkit.Future[int] {
					f, err := poolkit.Submit(ctx, p, func(context.Context) (int, error) { return 1, nil })
					must(err)
					return f
				}, func(f *poolkit.Future[int]) (int, error) { return f.Get(ctx) })
			})
			b.Run(name+"pond", func(b *testing.B) {
				p := pond.NewResultPool[int](4, pond.WithContext(ctx))
				b.Cleanup(p.StopAndWait)
				inWindows(b, window, func() pond.ResultTask[int] { return p.Submit(func() int { return 1 }) }, pond.ResultTask[int].Wait)
			})
		}
	}
}

func inWindows[F any](b *testing.B, window int, submit func() F, get func(F) (int, error)) {
	futures := make([]F, window)
	b.ReportAllocs()
	b.ResetTimer()
	for left := b.N; left > 0; left -= window {
		futures := futures[:min(left, window)]
		for i := range futures {
			futures[i] = submit()
		}
		for _, f := range futures {
			_, err := get(f)
			must(err)
		}
	}
	b.StopTimer()
}
