package tests

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

func TestPoolPassesThroughFiveStates(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p *poolkit.Pool
		var states journal[poolkit.State]
		note := func() { states.add(p.State()) }
		config := fixed(1, poolkit.FIFO(1))
		config.OnTerminated = note
		p = newPool(t, config)
		release := occupy(t, p, 1)

		note()
		p.Shutdown()
		note()
		p.ShutdownNow()
		p.Shutdown()
		note()
		ctx, cancel := context.WithTimeout(background, time.Second)
		defer cancel()
		require.ErrorIs(t, p.AwaitTermination(ctx), context.DeadlineExceeded)
		release()
		require.NoError(t, p.Close())
		require.NoError(t, p.AwaitTermination(ctx))
		p.ShutdownNow()
		note()
		require.Equal(t, "[running shutdown stop tidying terminated]", fmt.Sprint(states.all()))
	})
}

func TestCloseFinishesTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, fixed(2, poolkit.FIFO(100)))
		for range 100 {
			require.NoError(t, p.Execute(background, func(ctx context.Context) {
				time.Sleep(time.Second)
				require.NoError(t, ctx.Err())
			}))
		}
		start := time.Now()
		require.NoError(t, p.Close())
		require.Equal(t, 50*time.Second, time.Since(start))
		require.EqualValues(t, 100, p.Stats().Completed)
	})
}

func TestTasksMayShutTheirPoolDown(t *testing.T) {
	inBubbles(t, map[string]func(*poolkit.Pool){
		"Shutdown":    (*poolkit.Pool).Shutdown,
		"ShutdownNow": func(p *poolkit.Pool) { p.ShutdownNow() },
	}, func(t *testing.T, shutDown func(*poolkit.Pool)) {
		hookRuns := 0
		config := fixed(8, poolkit.Handoff())
		config.OnTerminated = func() { hookRuns++ }
		p := newPool(t, config)
		for range 8 {
			require.NoError(t, p.Go(func() { time.Sleep(time.Second); shutDown(p) }))
		}
		require.NoError(t, p.AwaitTermination(background))
		require.Equal(t, 1, hookRuns)
	})
}

func TestShutdownNowReturnsTasksAndEndsFutures(t *testing.T) {
	p := newPool(t, fixed(1, poolkit.FIFO(4)))
	occupy(t, p, 1)
	var ran []string
	require.NoError(t, p.Go(func() { ran = append(ran, "go") }))
	f := submit(t, background, p, answer)
	request, cancel := context.WithCancel(context.WithValue(background, requestKey{}, "r1"))
	require.NoError(t, p.Execute(request, func(ctx context.Context) {
		ran = append(ran, fmt.Sprint(ctx.Value(requestKey{}), " ", context.Cause(ctx)))
	}))
	cancel()

	tasks := p.ShutdownNow()
	require.True(t, isClosed(f.Done()))
	require.ErrorIs(t, errorOf(f), poolkit.ErrShutdown)
	require.Empty(t, p.ShutdownNow())
	for _, task := range append(tasks, tasks...) {
		task.Run(background)
	}
	require.Equal(t, []string{"go", "r1 <nil>"}, ran)
	require.EqualValues(t, 3, p.Stats().Drained)
}

func TestTricklingTasksLetSurplusWorkersExpire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, poolkit.Dedicated("conns", 10))
		occupy(t, p, 10)()
		for range 100 {
			time.Sleep(time.Second)
			require.NoError(t, p.Go(nothing))
		}
		require.Equal(t, 1, settled(p).Workers)
	})
}

func TestHooksAndTimes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var seen journal[poolkit.TaskInfo]
		hook := func(ctx context.Context, task poolkit.TaskInfo) {
			if ctx.Value(requestKey{}) != nil {
				seen.add(task)
			}
		}
		config := fixed(1, poolkit.FIFO(1))
		config.BeforeTask, config.AfterTask, config.MeasureTimes = hook, hook, true
		p := newPool(t, config)

		require.NoError(t, p.Go(func() { time.Sleep(time.Second) }))
		require.Error(t, errorOf(submit(t, context.WithValue(background, requestKey{}, 1), p, func(context.Context) (int, error) {
			time.Sleep(time.Hour)
			return 0, errBoom
		})))
		require.Equal(t, []poolkit.TaskInfo{
			{Pool: "orders", Worker: "orders-1", Waited: time.Second},
			{Pool: "orders", Worker: "orders-1", Waited: time.Second, Ran: time.Hour, Err: errBoom},
		}, seen.all())

		stats := p.Stats()
		require.EqualValues(t, 2, stats.RunTime.Count)
		require.EqualValues(t, 3601, stats.RunTime.Seconds)
		require.Contains(t, stats.RunTime.Buckets, poolkit.Bucket{UpperBound: time.Minute, Count: 1})
		require.Contains(t, stats.QueueWait.Buckets, poolkit.Bucket{UpperBound: 500 * time.Millisecond, Count: 1})
		require.Contains(t, stats.QueueWait.Buckets, poolkit.Bucket{UpperBound: time.Second, Count: 2})
	})
}
