package pools

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/alitto/pond/v2"
	"github.com/sourcegraph/conc/iter"

	"github.com/poolvet/poolvet/poolkit"
)

// Each batch has b.N items, so the figures are for one item.

func timeBatch(b *testing.B, name string, run func(b *testing.B, workers int, items []int) error) {
	b.Run("pool="+name, func(b *testing.B) {
		items := make([]int, b.N)
		b.ReportAllocs()
		b.ResetTimer()
		must(run(b, runtime.GOMAXPROCS(0), items))
		b.StopTimer()
	})
}

func batchKit(b *testing.B, workers int) *poolkit.Pool {
	return newKit(b, workers, poolkit.FIFO(queueSize), poolkit.Abort)
}

//go:noinline
func double(n int) int { return 2 * n }

func visit(_ context.Context, item int) error { runtime.KeepAlive(double(item)); return nil }

func eachInErrgroup(_ *testing.B, workers int, items []int) error {
	g := newErrgroup(workers)
	for _, item := range items {
		g.Go(func() error { return visit(background, item) })
	}
	return g.Wait()
}

func eachInPondGroup(b *testing.B, workers int, items []int) error {
	g := newPond(b, workers).NewGroup()
	for _, item := range items {
		g.SubmitErr(func() error { return visit(background, item) })
	}
	return g.Wait()
}

func mapInPondGroup(b *testing.B, workers int, items []int) error {
	p := pond.NewResultPool[int](workers)
	b.Cleanup(p.StopAndWait)
	g := p.NewGroup()
	for _, item := range items {
		g.Submit(func() int { return double(item) })
	}
	_, err := g.Wait()
	return err
}

func BenchmarkForEach(b *testing.B) {
	timeBatch(b, "poolkit", func(b *testing.B, workers int, items []int) error {
		return poolkit.ForEach(background, batchKit(b, workers), items, visit)
	})
	timeBatch(b, "conc", func(_ *testing.B, _ int, items []int) error {
		iter.ForEach(items, func(item *int) { runtime.KeepAlive(double(*item)) })
		return nil
	})
	timeBatch(b, "errgroup", eachInErrgroup)
}

func BenchmarkMap(b *testing.B) {
	timeBatch(b, "poolkit", func(b *testing.B, workers int, items []int) error {
		_, err := poolkit.Map(background, batchKit(b, workers), items, func(_ context.Context, item int) (int, error) { return double(item), nil })
		return err
	})
	timeBatch(b, "conc", func(_ *testing.B, _ int, items []int) error {
		_, err := iter.MapErr(items, func(item *int) (int, error) { return double(*item), nil })
		return err
	})
	timeBatch(b, "errgroup", func(_ *testing.B, workers int, items []int) error {
		g, results := newErrgroup(workers), make([]int, len(items))
		for i, item := range items {
			g.Go(func() error { results[i] = double(item); return nil })
		}
		return g.Wait()
	})
}

func BenchmarkGroup(b *testing.B) {
	timeBatch(b, "poolkit", func(b *testing.B, workers int, items []int) error {
		g := poolkit.NewGroup(background, batchKit(b, workers))
		for _, item := range items {
			g.Go(func(ctx context.Context) error { return visit(ctx, item) })
		}
		return g.Wait()
	})
	timeBatch(b, "pond", eachInPondGroup)
	timeBatch(b, "errgroup", eachInErrgroup)
}

func BenchmarkForEachSeq(b *testing.B) {
	timeBatch(b, "poolkit", func(b *testing.B, workers int, items []int) error {
		return poolkit.ForEachSeq(background, batchKit(b, workers), slices.Values(items), visit)
	})
	timeBatch(b, "errgroup", eachInErrgroup)
}

func BenchmarkInvokeAll(b *testing.B) {
	timeBatch(b, "poolkit", func(b *testing.B, workers int, items []int) error {
		tasks := make([]func(context.Context) (int, error), len(items))
		for i, item := range items {
			tasks[i] = func(context.Context) (int, error) { return double(item), nil }
		}
		_, err := poolkit.InvokeAll(background, batchKit(b, workers), tasks)
		return err
	})
	timeBatch(b, "pond", mapInPondGroup)
}

// BenchmarkInvokeAny times whole races of three tasks, of which the last wins.
func BenchmarkInvokeAny(b *testing.B) {
	errLost := errors.New("lost")
	lose := func(context.Context) (int, error) { return 0, errLost }
	tasks := []func(context.Context) (int, error){lose, lose, func(context.Context) (int, error) { return 1, nil }}
	b.Run("pool=poolkit", func(b *testing.B) {
		p := batchKit(b, len(tasks))
		b.ReportAllocs()
		for b.Loop() {
			_, err := poolkit.InvokeAny(background, p, tasks)
			must(err)
		}
	})
	b.Run("pool=errgroup", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			ctx, cancel := context.WithCancel(background)
			g, winners := newErrgroup(len(tasks)), make(chan int, len(tasks))
			for _, task := range tasks {
				g.Go(func() error {
					if value, err := task(ctx); err == nil {
						winners <- value
					}
					return nil
				})
			}
			<-winners
			cancel()
			must(g.Wait())
		}
	})
}
