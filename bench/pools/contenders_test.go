package pools

import (
	"context"
	"sync"
	"testing"

	"github.com/alitto/pond/v2"
	"github.com/bytedance/gopkg/util/gopool"
	"github.com/gammazero/workerpool"
	"github.com/panjf2000/ants/v2"
	concpool "github.com/sourcegraph/conc/pool"
	"golang.org/x/sync/errgroup"

	"github.com/poolvet/poolvet/poolkit"
)

const queueSize = 1024

var background = context.Background()

// A contender makes a pool that lasts as long as b, and returns a submit that
// never refuses.
type contender struct {
	name string
	open func(b *testing.B, workers int) (submit func(task func()))
}

var (
	ours = kit("poolkit", poolkit.FIFO(queueSize))

	// The first three of these let their queue grow without limit.
	peers = []contender{
		{"gopool", func(_ *testing.B, workers int) func(func()) { return newGopool(workers).Go }},
		{"pond", openPond()},
		{"workerpool", func(b *testing.B, workers int) func(func()) {
			p := workerpool.New(workers)
			b.Cleanup(p.StopWait)
			return p.Submit
		}},
		{"pond-bounded", openPond(pond.WithQueueSize(queueSize))},
		{"ants", func(b *testing.B, workers int) func(func()) {
			p := newAnts(b, workers)
			return func(task func()) { must(p.Submit(task)) }
		}},
		{"conc", func(b *testing.B, workers int) func(func()) {
			p := concpool.New().WithMaxGoroutines(workers)
			b.Cleanup(p.Wait)
			return p.Go
		}},
		{"errgroup", func(b *testing.B, workers int) func(func()) {
			g := newErrgroup(workers)
			b.Cleanup(func() { must(g.Wait()) })
			return func(task func()) { g.Go(func() error { task(); return nil }) }
		}},
	}

	// Baselines have no lifecycle, counters or panic recovery.
	baselines = []contender{
		{"go-semaphore", func(_ *testing.B, workers int) func(func()) {
			slots := make(chan struct{}, workers)
			return func(task func()) {
				slots <- struct{}{}
				go func() { task(); <-slots }()
			}
		}},
		{"channel", func(b *testing.B, workers int) func(func()) {
			tasks := make(chan func(), queueSize)
			var wg sync.WaitGroup
			for range workers {
				wg.Go(func() {
					for task := range tasks {
						task()
					}
				})
			}
			b.Cleanup(func() { close(tasks); wg.Wait() })
			return func(task func()) { tasks <- task }
		}},
	}
)

func kit(name string, queue poolkit.Queue) contender {
	return contender{name, func(b *testing.B, workers int) func(func()) {
		p := newKit(b, workers, queue, poolkit.Block)
		return func(task func()) { must(p.Go(task)) }
	}}
}

func newKit(b *testing.B, workers int, queue poolkit.Queue, onFull poolkit.Policy) *poolkit.Pool {
	p, err := poolkit.New(poolkit.Config{Name: "bench", CoreWorkers: workers, Queue: queue, OnFull: onFull})
	must(err)
	b.Cleanup(func() { must(p.Close()) })
	return p
}

func openPond(opts ...pond.Option) func(*testing.B, int) func(func()) {
	return func(b *testing.B, workers int) func(func()) {
		p := newPond(b, workers, opts...)
		return func(task func()) { must(p.Go(task)) }
	}
}

func newPond(b *testing.B, workers int, opts ...pond.Option) pond.Pool {
	p := pond.NewPool(workers, opts...)
	b.Cleanup(p.StopAndWait)
	return p
}

func newAnts(b *testing.B, workers int, opts ...ants.Option) *ants.Pool {
	p, err := ants.NewPool(workers, append(opts, ants.WithDisablePurge(true))...)
	must(err)
	b.Cleanup(p.Release)
	return p
}

func newGopool(workers int) gopool.Pool {
	return gopool.NewPool("bench", int32(workers), gopool.NewConfig())
}

func newErrgroup(workers int) *errgroup.Group {
	g := new(errgroup.Group)
	g.SetLimit(workers)
	return g
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// split shares n operations among concurrent callers of f, and waits for them.
func split(n, callers int, f func(share int)) {
	var wg sync.WaitGroup
	for i := range callers {
		wg.Go(func() { f((n + i) / callers) })
	}
	wg.Wait()
}
