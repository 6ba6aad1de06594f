package tests

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

// fullPool has its one worker and its one place in the queue taken.
func fullPool(t *testing.T, policy poolkit.Policy) (p *poolkit.Pool, release func()) {
	p = newPool(t, withPolicy(fixed(1, poolkit.FIFO(1)), policy))
	return p, occupy(t, p, 2)
}

func TestAbortNamesThePool(t *testing.T) {
	p, _ := fullPool(t, nil)
	f, err := poolkit.Submit(background, p, answer)
	require.Nil(t, f)
	require.ErrorIs(t, err, poolkit.ErrRejected)
	require.ErrorContains(t, err, `"orders"`)
	require.EqualValues(t, 1, p.Stats().Rejected)
}

func TestCallerRunsCompletesTheFutureBeforeSubmitReturns(t *testing.T) {
	p, _ := fullPool(t, poolkit.CallerRuns)
	f := submit(t, background, p, answer)
	require.True(t, isClosed(f.Done()))
	require.ErrorIs(t, errorOf(submit(t, background, p, func(context.Context) (int, error) { panic(errBoom) })), errBoom)
	require.EqualValues(t, 2, p.Stats().CallerRan)
}

func TestTerminationWaitsForATaskOnItsCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, release := fullPool(t, poolkit.CallerRuns)
		caller := async(func() error { return p.Execute(background, func(ctx context.Context) { <-ctx.Done() }) })
		synctest.Wait()
		release()
		p.Shutdown()
		require.Equal(t, poolkit.Shutdown, settled(p).State)
		p.ShutdownNow()
		require.NoError(t, <-caller)
		require.Equal(t, poolkit.Terminated, p.State())
	})
}

func TestDiscardedFuturesComplete(t *testing.T) {
	p, _ := fullPool(t, poolkit.Discard)
	require.ErrorIs(t, errorOf(submit(t, background, p, answer)), poolkit.ErrDiscarded)

	p, release := fullPool(t, poolkit.DiscardOldest)
	older, newer := submit(t, background, p, answer), submit(t, background, p, answer)
	require.ErrorIs(t, errorOf(older), poolkit.ErrDiscarded)
	release()
	require.NoError(t, errorOf(newer))
	require.EqualValues(t, 2, p.Stats().Discarded)
}

func TestBlockEndsWithTheContextOrShutdown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := fullPool(t, poolkit.Block)
		ctx, cancel := context.WithTimeout(background, time.Second)
		defer cancel()
		require.ErrorIs(t, p.Execute(ctx, func(context.Context) { t.Error("ran") }), context.DeadlineExceeded)

		blocked := async(func() error { return p.Go(func() { t.Error("ran") }) })
		require.Equal(t, 1, settled(p).Blocked)
		p.Shutdown()
		require.ErrorIs(t, <-blocked, poolkit.ErrShutdown)
	})
}

func TestTaskBlockedOnItsOwnPoolIsReleasedByItsDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, withPolicy(fixed(1, poolkit.Handoff()), poolkit.Block))
		ctx, cancel := context.WithTimeout(background, time.Second)
		defer cancel()
		f := submit(t, ctx, p, func(ctx context.Context) (*poolkit.Future[int], error) { return poolkit.Submit(ctx, p, answer) })
		require.ErrorIs(t, errorOf(f), context.DeadlineExceeded)
	})
}

func TestEveryPolicyRefusesAfterShutdown(t *testing.T) {
	inBubbles(t, policies, func(t *testing.T, policy poolkit.Policy) {
		p, _ := fullPool(t, policy)
		p.Shutdown()
		require.ErrorIs(t, p.Go(func() { t.Error("ran") }), poolkit.ErrShutdown)
	})
}

func TestTaskKeptByAPolicyFuncRunsLaterUnlessItsFutureHasEnded(t *testing.T) {
	var kept []poolkit.Task
	p, _ := fullPool(t, poolkit.PolicyFunc(func(_ context.Context, task poolkit.Task, _ poolkit.Stats) error {
		kept = append(kept, task)
		return nil
	}))
	runs := 0
	require.NoError(t, p.Go(func() { runs++ }))
	f := submit(t, background, p, func(context.Context) (int, error) { runs += 10; return 0, nil })
	for _, task := range kept {
		task.Run(background)
		require.ErrorContains(t, task.MoveTo(p), "already")
	}
	require.Equal(t, 1, runs)
	require.ErrorIs(t, errorOf(f), poolkit.ErrDiscarded)
}

func TestPolicyFunc(t *testing.T) {
	type outcome struct {
		act                            func(task poolkit.Task, other *poolkit.Pool) error
		submitErr, futureErr           error
		rejected, discarded, callerRan uint64
	}
	inBubbles(t, map[string]outcome{
		"refuses": {act: func(poolkit.Task, *poolkit.Pool) error { return errBoom }, submitErr: errBoom, rejected: 1},
		"ignores": {act: func(poolkit.Task, *poolkit.Pool) error { return nil }, futureErr: poolkit.ErrDiscarded, discarded: 1},
		"moves":   {act: poolkit.Task.MoveTo, rejected: 1},
		"runs twice": {callerRan: 1, act: func(task poolkit.Task, _ *poolkit.Pool) error {
			task.Run(background)
			task.Run(background)
			return nil
		}},
		"fails to move, and runs": {callerRan: 1, act: func(task poolkit.Task, other *poolkit.Pool) error {
			other.Shutdown()
			if task.MoveTo(other) != nil {
				task.Run(background)
			}
			return nil
		}},
	}, func(t *testing.T, c outcome) {
		other := newPool(t, fixed(1, poolkit.FIFO(1)))
		p, _ := fullPool(t, poolkit.PolicyFunc(func(ctx context.Context, task poolkit.Task, stats poolkit.Stats) error {
			require.Equal(t, t.Context(), ctx)
			require.Equal(t, 1, stats.Queued)
			return c.act(task, other)
		}))
		f, err := poolkit.Submit(t.Context(), p, answer)
		require.ErrorIs(t, err, c.submitErr)
		if err == nil {
			require.ErrorIs(t, errorOf(f), c.futureErr)
		}
		stats := p.Stats()
		require.Equal(t, []uint64{c.rejected, c.discarded, c.callerRan}, []uint64{stats.Rejected, stats.Discarded, stats.CallerRan})
	})
}

func TestFutureThatAPolicyFuncRunsElsewhereIsRunOrDiscarded(t *testing.T) {
	var runners sync.WaitGroup
	p, _ := fullPool(t, poolkit.PolicyFunc(func(ctx context.Context, task poolkit.Task, _ poolkit.Stats) error {
		runners.Go(func() { task.Run(ctx) })
		return nil
	}))
	const n = 1000
	for range n {
		if err := errorOf(submit(t, background, p, answer)); err != nil {
			require.ErrorIs(t, err, poolkit.ErrDiscarded)
		}
	}
	runners.Wait()
	require.EqualValues(t, n, p.Stats().CallerRan+p.Stats().Discarded)
}

func TestMovedFutureIsCountedByThePoolThatTookIt(t *testing.T) {
	other := newPool(t, fixed(1, poolkit.FIFO(1)))
	occupy(t, other, 1)
	p, _ := fullPool(t, poolkit.PolicyFunc(func(_ context.Context, task poolkit.Task, _ poolkit.Stats) error {
		return task.MoveTo(other)
	}))
	submit(t, background, p, answer).Cancel()
	require.Equal(t, []uint64{0, 1}, []uint64{p.Stats().Cancelled, other.Stats().Cancelled})
}
