package pools

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/alitto/pond/v2"
	"github.com/panjf2000/ants/v2"

	"github.com/poolvet/poolvet/poolkit"
)

type shape struct{ workers, submitters int }

func (s shape) String() string {
	return fmt.Sprintf("workers=%d/submitters=%d", s.workers, s.submitters)
}

var (
	everyone = slices.Concat([]contender{ours}, peers, baselines)
	shapes   = []shape{{2, 1}, {4, 1}, {64, 1}, {64, 16}, {2, 64}, {1000, 1}, {1000, 64}}
)

// toCompletion times b.N tasks from the first submit to the end of the last.
// prepare gets what each task must call, and returns one submit.
func toCompletion(b *testing.B, submitters int, prepare func(done func()) (submit func())) {
	var wg sync.WaitGroup
	wg.Add(b.N)
	submit := prepare(wg.Done)
	b.ReportAllocs()
	b.ResetTimer()
	split(b.N, submitters, func(share int) {
		for range share {
			submit()
		}
	})
	wg.Wait()
	b.StopTimer()
}

// race times each contender on tasks that do work, which may be nil.
func race(b *testing.B, contenders []contender, s shape, work func()) {
	for _, c := range contenders {
		b.Run(fmt.Sprintf("%v/pool=%s", s, c.name), func(b *testing.B) {
			toCompletion(b, s.submitters, func(done func()) func() {
				submit, task := c.open(b, s.workers), done
				if work != nil {
					task = func() { work(); done() }
				}
				return func() { submit(task) }
			})
		})
	}
}

func BenchmarkGo(b *testing.B) {
	for _, s := range shapes {
		race(b, everyone, s, nil)
	}
}

// BenchmarkOddSizes has shapes and queue sizes away from the usual ones.
func BenchmarkOddSizes(b *testing.B) {
	contenders := append([]contender{
		kit("poolkit-7", poolkit.FIFO(7)),
		{"pond-7", openPond(pond.WithQueueSize(7))},
		kit("poolkit-100000", poolkit.FIFO(100_000)),
	}, everyone...)
	for _, s := range []shape{{1, 3}, {13, 5}, {300, 200}} {
		race(b, contenders, s, nil)
	}
}

func BenchmarkQueues(b *testing.B) {
	contenders := append([]contender{
		kit("poolkit-handoff", poolkit.Handoff()),
		kit("poolkit-priority", poolkit.PriorityQueue(queueSize)),
	}, peers...)
	for _, s := range []shape{{4, 1}, {64, 16}} {
		race(b, contenders, s, nil)
	}
}

func BenchmarkMicrosecond(b *testing.B) { race(b, everyone, shape{4, 1}, func() { compute(1) }) }

func BenchmarkDeepStack(b *testing.B) { race(b, everyone, shape{64, 1}, func() { descend(64) }) }

func BenchmarkHundredMicroseconds(b *testing.B) {
	race(b, everyone, shape{4, 1}, func() { compute(100) })
}

func BenchmarkSleeping(b *testing.B) {
	race(b, everyone, shape{1000, 1}, func() { time.Sleep(time.Millisecond) })
}

// compute takes roughly the given time.
//
//go:noinline
func compute(microseconds int) {
	x := uint64(microseconds)
	for range microseconds * 750 {
		x = x*6364136223846793005 + 1
	}
	runtime.KeepAlive(x)
}

// descend uses about half a kilobyte of stack for each level.
//
//go:noinline
func descend(levels int) byte {
	var frame [512]byte
	if levels > 0 {
		frame[levels] = descend(levels - 1)
	}
	return frame[levels/2]
}

func BenchmarkExecute(b *testing.B) {
	for _, s := range []shape{{4, 1}, {64, 16}} {
		run := func(name string, prepare func(b *testing.B, ctx context.Context, done func()) func()) {
			b.Run(fmt.Sprintf("%v/pool=%s", s, name), func(b *testing.B) {
				toCompletion(b, s.submitters, func(done func()) func() { return prepare(b, b.Context(), done) })
			})
		}
		run("poolkit", func(b *testing.B, ctx context.Context, done func()) func() {
			p, task := newKit(b, s.workers, poolkit.FIFO(queueSize), poolkit.Block), func(context.Context) { done() }
			return func() { must(p.Execute(ctx, task)) }
		})
		run("gopool", func(_ *testing.B, ctx context.Context, done func()) func() {
			p := newGopool(s.workers)
			return func() { p.CtxGo(ctx, done) }
		})
		run("pond", func(b *testing.B, ctx context.Context, done func()) func() {
			p := newPond(b, s.workers, pond.WithContext(ctx))
			return func() { must(p.Go(done)) }
		})
	}
}

// BenchmarkRejecting times a submit that a full pool refuses, for the pools
// that can refuse.
func BenchmarkRejecting(b *testing.B) {
	run := func(name string, open func(*testing.B) func(func()) bool) {
		for _, submitters := range []int{1, 16} {
			b.Run(fmt.Sprintf("%v/pool=%s", shape{4, submitters}, name), func(b *testing.B) {
				accepts, gate := open(b), make(chan struct{})
				defer close(gate)
				task := func() { <-gate }
				for accepts(task) {
				}
				b.ReportAllocs()
				b.ResetTimer()
				split(b.N, submitters, func(share int) {
					for range share {
						accepts(task)
					}
				})
				b.StopTimer()
			})
		}
	}
	run("poolkit", func(b *testing.B) func(func()) bool {
		p := newKit(b, 4, poolkit.FIFO(queueSize), poolkit.Abort)
		return func(task func()) bool { return p.Go(task) == nil }
	})
	run("pond-bounded", func(b *testing.B) func(func()) bool {
		p := newPond(b, 4, pond.WithQueueSize(queueSize), pond.WithNonBlocking(true))
		return func(task func()) bool { return p.Go(task) == nil }
	})
	run("ants", func(b *testing.B) func(func()) bool {
		p := newAnts(b, 4, ants.WithNonblocking(true))
		return func(task func()) bool { return p.Submit(task) == nil }
	})
	run("errgroup", func(*testing.B) func(func()) bool {
		g := newErrgroup(4)
		return func(task func()) bool { return g.TryGo(func() error { task(); return nil }) }
	})
}
