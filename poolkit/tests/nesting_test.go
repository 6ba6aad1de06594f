package tests

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

// walk visits the leaves of a tree with three branches at each level.
func walk(ctx context.Context, p *poolkit.Pool, run fanOut, depth int, leaf func()) error {
	if depth == 0 {
		leaf()
		return nil
	}
	return run(ctx, p, 3, func(ctx context.Context, _ int) error { return walk(ctx, p, run, depth-1, leaf) })
}

// asTask runs f as a task of p.
func asTask(t *testing.T, p *poolkit.Pool, f func(context.Context) error) error {
	return errorOf(submit(t, background, p, func(ctx context.Context) (int, error) { return 0, f(ctx) }))
}

func TestTreeWalkFinishesWithinThePoolsLimit(t *testing.T) {
	inBubbles(t, fanOuts, func(t *testing.T, run fanOut) {
		for _, queue := range queues {
			for _, workers := range []int{1, 4} {
				p := newPool(t, fixed(workers, queue))
				var running gauge
				var leaves atomic.Int64
				require.NoError(t, asTask(t, p, func(ctx context.Context) error {
					return walk(ctx, p, run, 4, func() {
						running.enter()
						defer running.leave()
						leaves.Add(1)
						time.Sleep(time.Second)
					})
				}))
				require.EqualValues(t, 81, leaves.Load())
				require.LessOrEqual(t, running.peak.Load(), int64(workers))
				require.GreaterOrEqual(t, running.peak.Load(), int64(min(workers, 2)))
				require.Zero(t, p.Stats().Queued)
			}
		}
	})
}

func TestSlotHasOneBorrowerAtATime(t *testing.T) {
	inBubbles(t, fanOuts, func(t *testing.T, run fanOut) {
		p := newPool(t, fixed(1, poolkit.FIFO(1)))
		start := time.Now()
		require.NoError(t, asTask(t, p, func(ctx context.Context) error {
			derived, cancel := context.WithCancel(ctx)
			defer cancel()
			other := async(func() error { return run(derived, p, 5, sleepASecond) })
			return errors.Join(run(ctx, p, 5, sleepASecond), <-other)
		}))
		require.Equal(t, 10*time.Second, time.Since(start))
	})
}

func TestLoanEndsWithItsTask(t *testing.T) {
	inBubbles(t, fanOuts, func(t *testing.T, run fanOut) {
		p := newPool(t, fixed(1, poolkit.FIFO(2)))
		var running gauge
		item := func(ctx context.Context, i int) error {
			running.enter()
			defer running.leave()
			return sleepASecond(ctx, i)
		}
		var kept context.Context
		var leftBehind <-chan error
		require.NoError(t, p.Execute(background, func(ctx context.Context) {
			kept, leftBehind = ctx, async(func() error { return run(ctx, p, 5, item) })
			time.Sleep(time.Second / 2)
		}))
		require.NoError(t, run(background, p, 5, item))
		require.NoError(t, run(kept, p, 5, item))
		require.NoError(t, <-leftBehind)
		require.EqualValues(t, 1, running.peak.Load())
	})
}

func TestLoanPassesThroughAnotherPool(t *testing.T) {
	inBubbles(t, fanOuts, func(t *testing.T, run fanOut) {
		a, b := newPool(t, fixed(1, poolkit.Handoff())), newPool(t, fixed(1, poolkit.Handoff()))
		require.NoError(t, asTask(t, a, func(ctx context.Context) error {
			return run(ctx, b, 2, func(ctx context.Context, _ int) error { return run(ctx, a, 2, sleepASecond) })
		}))
		require.Equal(t, []uint64{5, 2}, []uint64{a.Stats().Completed, b.Stats().Completed})
	})
}

func TestWorkThatNobodyWaitsForCannotBorrow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := newPool(t, fixed(1, poolkit.Handoff())), newPool(t, fixed(1, poolkit.Handoff()))
		var startedAt journal[time.Time]
		batch := func(ctx context.Context) error {
			return forEach(ctx, a, 1, func(context.Context, int) error { startedAt.add(time.Now()); return nil })
		}
		require.NoError(t, a.Execute(background, func(ctx context.Context) {
			poolkit.Start(ctx, "loop", batch)
			require.NoError(t, b.Execute(ctx, func(ctx context.Context) { require.NoError(t, batch(ctx)) }))
			time.Sleep(time.Minute)
		}))
		time.Sleep(time.Minute)
		synctest.Wait()
		require.Equal(t, []time.Time{time.Now(), time.Now()}, startedAt.all())
	})
}

func TestAcceptedTaskFinishesItsBatchAfterShutdown(t *testing.T) {
	inBubbles(t, fanOuts, func(t *testing.T, run fanOut) {
		p := newPool(t, fixed(2, poolkit.FIFO(1)))
		require.NoError(t, asTask(t, p, func(ctx context.Context) error {
			p.Shutdown()
			return walk(ctx, p, run, 2, nothing)
		}))
		require.EqualValues(t, 1+3+9, p.Stats().Completed)
	})
}

func TestMishapOnABorrowedSlotReachesTheLendersFuture(t *testing.T) {
	inBubbles(t, fanOuts, func(t *testing.T, run fanOut) {
		for _, mishap := range mishaps {
			config := fixed(1, poolkit.FIFO(1))
			watchPanics(&config)
			p := newPool(t, config)
			requirePanicFrom(t, asTask(t, p, func(ctx context.Context) error {
				return walk(ctx, p, run, 2, func() { suffer(mishap) })
			}), "suffer")
			require.NoError(t, run(background, p, 2, sleepASecond))
		}
	})
}

func TestGoexitThatEndsABorrowerIsNotSilent(t *testing.T) {
	inBubbles(t, fanOuts, func(t *testing.T, run fanOut) {
		config := fixed(1, poolkit.FIFO(1))
		failures := watchPanics(&config)
		p := newPool(t, config)
		require.NoError(t, asTask(t, p, func(ctx context.Context) error {
			together(1, func(int) { _ = walk(ctx, p, run, 1, func() { suffer(mishaps["goexit"]) }) })
			return nil
		}))
		require.Len(t, failures.all(), 1)
		requirePanicFrom(t, failures.all()[0], "suffer")
	})
}

func TestNestedGroupMayFeedItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, fixed(1, poolkit.FIFO(4)))
		require.NoError(t, asTask(t, p, func(ctx context.Context) error {
			g := poolkit.NewGroup(ctx, p)
			left := 20
			var member func(context.Context) error
			member = func(context.Context) error {
				if left--; left > 0 {
					g.Go(member)
				}
				return nil
			}
			g.Go(member)
			return g.Wait()
		}))
		require.EqualValues(t, 21, p.Stats().Completed)
	})
}

func TestMembersBehindAGoexitAreCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := fixed(1, poolkit.FIFO(4))
		watchPanics(&config)
		p := newPool(t, config)
		require.Error(t, asTask(t, p, func(ctx context.Context) error {
			return walk(ctx, p, group, 1, mishaps["goexit"])
		}))
		require.EqualValues(t, 2, p.Stats().Cancelled)
	})
}
