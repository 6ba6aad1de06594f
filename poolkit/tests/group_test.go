package tests

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

// A feeder runs a group's first member and waits for the group.
type feeder func(t *testing.T, p *poolkit.Pool, first func(context.Context, *poolkit.Group) error) error

func feed(ctx context.Context, p *poolkit.Pool, first func(context.Context, *poolkit.Group) error) error {
	g := poolkit.NewGroup(ctx, p)
	g.Go(func(ctx context.Context) error { return first(ctx, g) })
	return g.Wait()
}

var feeders = map[string]feeder{
	"outside the pool": func(_ *testing.T, p *poolkit.Pool, first func(context.Context, *poolkit.Group) error) error {
		return feed(background, p, first)
	},
	"in a task": func(t *testing.T, p *poolkit.Pool, first func(context.Context, *poolkit.Group) error) error {
		return asTask(t, p, func(ctx context.Context) error { return feed(ctx, p, first) })
	},
	"in a task's own goroutine": func(t *testing.T, p *poolkit.Pool, first func(context.Context, *poolkit.Group) error) error {
		return asTask(t, p, func(ctx context.Context) error {
			return <-async(func() error { return feed(ctx, p, first) })
		})
	},
}

// branch adds a tree to g, with three branches at each level.
func branch(g *poolkit.Group, depth int, leaf func()) error {
	if depth == 0 {
		leaf()
		return nil
	}
	for range 3 {
		g.Go(func(context.Context) error { return branch(g, depth-1, leaf) })
	}
	return nil
}

func TestGroupThatFeedsItselfFinishesWithinThePoolsLimit(t *testing.T) {
	racing(t, func(t *testing.T, queue poolkit.Queue) {
		for _, run := range feeders {
			for _, workers := range []int{1, 4} {
				p := newPool(t, fixed(workers, queue))
				var running gauge
				var leaves atomic.Int64
				require.NoError(t, run(t, p, func(_ context.Context, g *poolkit.Group) error {
					return branch(g, 5, func() {
						running.enter()
						defer running.leave()
						leaves.Add(1)
						time.Sleep(time.Second)
					})
				}))
				require.EqualValues(t, 243, leaves.Load())
				require.LessOrEqual(t, running.peak.Load(), int64(workers))
				require.Zero(t, p.Stats().Rejected+p.Stats().CallerRan)
			}
		}
	})
}

func TestItemsOfAMembersBatchMayFeedTheGroup(t *testing.T) {
	inBubbles(t, feeders, func(t *testing.T, run feeder) {
		for _, workers := range []int{1, 2, 4} {
			p := newPool(t, fixed(workers, poolkit.FIFO(1)))
			var leaves atomic.Int64
			require.NoError(t, run(t, p, func(ctx context.Context, g *poolkit.Group) error {
				return forEach(ctx, p, 4, func(context.Context, int) error {
					time.Sleep(time.Second)
					return branch(g, 2, func() { leaves.Add(1) })
				})
			}))
			require.EqualValues(t, 4*9, leaves.Load())
		}
	})
}

func TestMemberCannotRunAheadOfItsGroup(t *testing.T) {
	inBubbles(t, feeders, func(t *testing.T, run feeder) {
		const workers, capacity = 2, 4
		p := newPool(t, fixed(workers, poolkit.FIFO(capacity)))
		var unfinished gauge
		require.NoError(t, run(t, p, func(_ context.Context, g *poolkit.Group) error {
			for i := range 100 {
				unfinished.enter()
				g.Go(func(ctx context.Context) error {
					defer unfinished.leave()
					return sleepASecond(ctx, i)
				})
			}
			return nil
		}))
		require.LessOrEqual(t, unfinished.peak.Load(), int64(workers+capacity+1))
	})
}

func TestGroupFinishesFeedingItselfAfterShutdown(t *testing.T) {
	inBubbles(t, feeders, func(t *testing.T, run feeder) {
		for shutdown, want := range map[poolkit.State]error{poolkit.Shutdown: nil, poolkit.Stop: poolkit.ErrShutdown} {
			p := newPool(t, fixed(2, poolkit.FIFO(1)))
			var leaves atomic.Int64
			require.ErrorIs(t, run(t, p, func(_ context.Context, g *poolkit.Group) error {
				if p.Shutdown(); shutdown == poolkit.Stop {
					p.ShutdownNow()
				}
				return branch(g, 2, func() { leaves.Add(1) })
			}), want)
			require.Equal(t, map[poolkit.State]int64{poolkit.Shutdown: 9}[shutdown], leaves.Load())
		}
	})
}

func TestTaskOfAnotherPoolWaitsForRoomInAGroup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, other := newPool(t, fixed(1, poolkit.Handoff())), newPool(t, fixed(1, poolkit.Handoff()))
		start := time.Now()
		require.NoError(t, asTask(t, other, func(ctx context.Context) error { return group(ctx, p, 10, sleepASecond) }))
		require.Equal(t, 10*time.Second, time.Since(start))
	})
}

func TestGroupReportsMembersThatNeverRan(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := fullPool(t, poolkit.DiscardOldest)
		g := poolkit.NewGroup(background, p)
		require.NoError(t, g.Wait())
		g.Go(func(context.Context) error { panic("ran") })
		require.ErrorContains(t, g.Wait(), "after Wait")

		p = newPool(t, withPolicy(fixed(1, poolkit.FIFO(1)), poolkit.DiscardOldest))
		occupy(t, p, 1)
		g = poolkit.NewGroup(background, p)
		g.Go(func(context.Context) error { panic("ran") })
		require.NoError(t, p.Go(nothing))
		require.ErrorIs(t, g.Wait(), poolkit.ErrDiscarded)
	})
}

func TestFailedGroupIsNoRejection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, fixed(1, poolkit.FIFO(1)))
		ctx, cancel := context.WithTimeout(background, time.Second/2)
		defer cancel()
		require.ErrorIs(t, group(ctx, p, 10, sleepASecond), context.DeadlineExceeded)
		time.Sleep(time.Second)
		stats := settled(p)
		require.Equal(t, []uint64{1, 1, 0}, []uint64{stats.Completed, stats.Cancelled, stats.Rejected})
	})
}
