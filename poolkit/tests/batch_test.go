package tests

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

// A fanOut calls f for 0 to n-1 through one of the batch functions.
type fanOut func(ctx context.Context, p *poolkit.Pool, n int, f func(context.Context, int) error, opts ...poolkit.BatchOption) error

var (
	forEach fanOut = func(ctx context.Context, p *poolkit.Pool, n int, f func(context.Context, int) error, opts ...poolkit.BatchOption) error {
		return poolkit.ForEach(ctx, p, upTo(n), f, opts...)
	}
	forEachSeq fanOut = func(ctx context.Context, p *poolkit.Pool, n int, f func(context.Context, int) error, opts ...poolkit.BatchOption) error {
		return poolkit.ForEachSeq(ctx, p, slices.Values(upTo(n)), f, opts...)
	}
	mapped fanOut = func(ctx context.Context, p *poolkit.Pool, n int, f func(context.Context, int) error, opts ...poolkit.BatchOption) error {
		return second(poolkit.Map(ctx, p, upTo(n), func(ctx context.Context, i int) (int, error) { return i, f(ctx, i) }, opts...))
	}
	group fanOut = func(ctx context.Context, p *poolkit.Pool, n int, f func(context.Context, int) error, opts ...poolkit.BatchOption) error {
		g := poolkit.NewGroup(ctx, p, opts...)
		for i := range n {
			g.Go(func(ctx context.Context) error { return f(ctx, i) })
		}
		return g.Wait()
	}
	fanOuts = map[string]fanOut{"ForEach": forEach, "ForEachSeq": forEachSeq, "Map": mapped, "Group": group}
)

func sleepASecond(context.Context, int) error {
	time.Sleep(time.Second)
	return nil
}

func TestBatchWaitsForRoomUnderEveryPolicy(t *testing.T) {
	inBubbles(t, fanOuts, func(t *testing.T, run fanOut) {
		for _, policy := range policies {
			config := withPolicy(fixed(1, poolkit.FIFO(2)), policy)
			config.MaxWorkers = 4
			p := newPool(t, config)
			start := time.Now()
			require.NoError(t, run(background, p, 40, sleepASecond))
			require.Equal(t, 10*time.Second, time.Since(start))
			stats := p.Stats()
			require.EqualValues(t, 40, stats.Completed)
			require.Zero(t, stats.Rejected+stats.Discarded+stats.CallerRan)
			require.NoError(t, run(background, p, 0, sleepASecond))
		}
	})
}

func TestFirstErrorStopsTheBatchAndWaitsForTheRest(t *testing.T) {
	inBubbles(t, fanOuts, func(t *testing.T, run fanOut) {
		p := newPool(t, fixed(3, poolkit.FIFO(4)))
		var running gauge
		err := run(background, p, 100, func(ctx context.Context, i int) error {
			running.enter()
			defer running.leave()
			defer time.Sleep(time.Second)
			if i == 1 {
				return errBoom
			}
			return second(untilCancelled(ctx))
		})
		require.Same(t, errBoom, err)
		require.Zero(t, running.now.Load())
		require.EqualValues(t, 3, settled(p).Completed)
	})
}

func TestContinueOnErrorJoinsInOrder(t *testing.T) {
	inBubbles(t, fanOuts, func(t *testing.T, run fanOut) {
		p := newPool(t, fixed(3, poolkit.FIFO(1)))
		err := run(background, p, 6, func(ctx context.Context, i int) error {
			if time.Sleep(time.Duration(10-i) * time.Second); i%2 == 0 {
				return fmt.Errorf("item %d", i)
			}
			return ctx.Err()
		}, poolkit.ContinueOnError())
		require.EqualError(t, err, "item 0\nitem 2\nitem 4")
	})
}

func TestEveryMishapInABatchIsReported(t *testing.T) {
	inBubbles(t, fanOuts, func(t *testing.T, run fanOut) {
		for _, mishap := range mishaps {
			config := fixed(2, poolkit.FIFO(1))
			failures := watchPanics(&config)
			p := newPool(t, config)
			item := func(context.Context, int) error {
				time.Sleep(time.Second)
				suffer(mishap)
				return nil
			}
			requirePanicFrom(t, run(background, p, 10, item), "suffer")
			require.Len(t, failures.all(), 1, "the second, which the batch does not return")

			var joined interface{ Unwrap() []error }
			require.ErrorAs(t, run(background, p, 10, item, poolkit.ContinueOnError()), &joined)
			require.Len(t, joined.Unwrap(), 10)
		}
	})
}

func TestLongBatchRunsEachItemOnceAmongFailures(t *testing.T) {
	const n = 10_000 // more than start in order
	for _, hooked := range []bool{false, true} {
		var hookErrors atomic.Int64
		config := fixed(3, poolkit.FIFO(1))
		if hooked {
			config.AfterTask = func(_ context.Context, info poolkit.TaskInfo) {
				if info.Err != nil {
					hookErrors.Add(1)
				}
			}
		}
		p := newPool(t, config)
		runs, contexts := make([]int, n), make([]context.Context, n)
		err := forEach(background, p, n, func(ctx context.Context, i int) error {
			runs[i]++
			switch contexts[i] = ctx; i % 1000 {
			case 1:
				return errBoom
			case 2:
				panic(errBoom)
			case 3:
				runtime.Goexit()
			}
			return nil
		}, poolkit.ContinueOnError())

		var joined interface{ Unwrap() []error }
		require.ErrorAs(t, err, &joined)
		require.Len(t, joined.Unwrap(), 30)
		require.Equal(t, slices.Repeat([]int{1}, n), runs)
		require.False(t, slices.ContainsFunc(contexts, func(ctx context.Context) bool { return ctx.Err() == nil }))
		require.EqualValues(t, n, p.Stats().Completed)
		require.Equal(t, map[bool]int64{true: 30}[hooked], hookErrors.Load())
	}
}

func TestInterruptedBatchSaysWhy(t *testing.T) {
	inBubbles(t, fanOuts, func(t *testing.T, run fanOut) {
		for _, busy := range []int{0, 2} { // its items have workers, or none
			for _, c := range []struct {
				interrupt func(*poolkit.Pool, context.CancelFunc)
				want      error
			}{
				{func(p *poolkit.Pool, _ context.CancelFunc) { p.Shutdown() }, poolkit.ErrShutdown},
				{func(p *poolkit.Pool, _ context.CancelFunc) { p.ShutdownNow() }, poolkit.ErrShutdown},
				{func(_ *poolkit.Pool, cancel context.CancelFunc) { cancel() }, context.Canceled},
			} {
				p := newPool(t, fixed(2, poolkit.FIFO(2)))
				time.AfterFunc(time.Hour, occupy(t, p, busy))
				ctx, cancel := context.WithCancel(background)
				time.AfterFunc(1500*time.Millisecond, func() { c.interrupt(p, cancel) })
				require.ErrorIs(t, run(ctx, p, 100, sleepASecond), c.want)
				require.ErrorIs(t, run(ctx, p, 1, func(context.Context, int) error { panic("ran") }), c.want)
			}
		}
	})
}

func TestShutdownNowExplainsCancelledItems(t *testing.T) {
	inBubbles(t, fanOuts, func(t *testing.T, run fanOut) {
		p := newPool(t, fixed(2, poolkit.FIFO(2)))
		time.AfterFunc(time.Second, func() { p.ShutdownNow() })
		err := run(background, p, 2, func(ctx context.Context, _ int) error { return second(untilCancelled(ctx)) })
		require.ErrorIs(t, err, poolkit.ErrShutdown)
	})
}

func TestItemContextEndsWithItsItem(t *testing.T) {
	inBubbles(t, fanOuts, func(t *testing.T, run fanOut) {
		p := newPool(t, fixed(1, poolkit.FIFO(2)))
		var previous context.Context
		require.NoError(t, run(context.WithValue(background, requestKey{}, "r1"), p, 300, func(ctx context.Context, i int) error {
			if ctx.Value(requestKey{}) != "r1" || i > 0 && previous.Err() == nil {
				return errBoom
			}
			previous = ctx
			return ctx.Err()
		}))
	})
}

func TestLongBatchTakesTurnsWithOtherWork(t *testing.T) {
	inBubbles(t, queues, func(t *testing.T, queue poolkit.Queue) {
		p := newPool(t, withPolicy(fixed(1, queue), poolkit.Block))
		long := async(func() error { return forEach(background, p, 1000, sleepASecond) })
		synctest.Wait()
		start := time.Now()
		require.NoError(t, errorOf(submit(t, background, p, answer)))
		require.NoError(t, forEach(background, p, 2, sleepASecond))
		require.LessOrEqual(t, time.Since(start), 8*time.Second)
		require.NoError(t, <-long)
	})
}

func TestMillionItemsPassThroughASmallQueue(t *testing.T) {
	const n = 1_000_000
	p := newPool(t, fixed(4, poolkit.FIFO(16)))
	liveHeap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	items := upTo(n)
	before := liveHeap()
	var calls atomic.Int64
	midway := sync.OnceValue(liveHeap)
	results, err := poolkit.Map(background, p, items, func(_ context.Context, i int) (int, error) {
		if calls.Add(1) >= n/2 {
			midway() // every worker stops here, so no garbage is made meanwhile
		}
		return i, nil
	})
	require.NoError(t, err)
	require.True(t, slices.Equal(items, results))
	require.Zero(t, p.Stats().Rejected)
	const resultBytes, collectorSlack = 8 * n, 1 << 20
	require.Less(t, midway()-before, int64(resultBytes+collectorSlack))
}

func TestMapKeepsPartialResultsOnlyOnRequest(t *testing.T) {
	p := newPool(t, fixed(2, poolkit.FIFO(1)))
	double := func(_ context.Context, i int) (int, error) {
		if i == 1 {
			return 0, errBoom
		}
		return 2 * i, nil
	}
	results, err := poolkit.Map(background, p, upTo(3), double)
	require.ErrorIs(t, err, errBoom)
	require.Nil(t, results)
	results, err = poolkit.Map(background, p, upTo(3), double, poolkit.ContinueOnError())
	require.ErrorIs(t, err, errBoom)
	require.Equal(t, []int{0, 0, 4}, results)
}

func TestForEachSeqStopsReadingAnEndlessIterator(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, fixed(1, poolkit.FIFO(4)))
		read := 0
		endless := func(yield func(int) bool) {
			for read = 1; yield(read); read++ {
			}
		}
		require.ErrorIs(t, poolkit.ForEachSeq(background, p, endless, func(ctx context.Context, i int) error {
			return errors.Join(sleepASecond(ctx, i), errBoom)
		}), errBoom)
		require.LessOrEqual(t, read, 7)
	})
}
