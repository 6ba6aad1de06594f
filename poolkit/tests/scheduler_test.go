package tests

import (
	"context"
	"math"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

func newScheduler(t *testing.T, p *poolkit.Pool, capacity int, onError func(error)) *poolkit.Scheduler {
	t.Helper()
	s, err := poolkit.NewScheduler(p, poolkit.SchedulerConfig{Name: "jobs", Capacity: capacity, OnError: onError})
	require.NoError(t, err)
	return s
}

func after[T any](t *testing.T, ctx context.Context, s *poolkit.Scheduler, delay time.Duration, task func(context.Context) (T, error)) *poolkit.Future[T] {
	t.Helper()
	f, err := poolkit.After(ctx, s, delay, task)
	require.NoError(t, err)
	return f
}

func TestSchedulerRefusesBadInput(t *testing.T) {
	p := newPool(t, fixed(1, poolkit.FIFO(1)))
	require.ErrorContains(t, second(poolkit.NewScheduler(p, poolkit.SchedulerConfig{Capacity: 1})), "SchedulerConfig.Name")
	for _, capacity := range []int{0, 1_000_001} {
		require.ErrorContains(t, second(poolkit.NewScheduler(p, poolkit.SchedulerConfig{Name: "jobs", Capacity: capacity})), "SchedulerConfig.Capacity")
	}
	good := poolkit.SchedulerConfig{Name: "jobs", Capacity: 1}
	require.ErrorContains(t, second(poolkit.NewScheduler(nil, good)), "the pool is nil")
	require.ErrorContains(t, second(newScheduler(t, p, 1, nil).AtFixedRate(background, 0, 0, succeed)), "positive")
	p.Shutdown()
	require.ErrorIs(t, second(poolkit.NewScheduler(p, good)), poolkit.ErrShutdown)
}

func TestDelayedTasksRunOnTimeAndInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScheduler(t, newPool(t, fixed(1, poolkit.FIFO(10))), 10, nil)
		start := time.Now()
		var order journal[int]
		var futures []*poolkit.Future[time.Duration]
		delays := []time.Duration{time.Hour, time.Second, time.Hour, -time.Second, time.Hour}
		for i, delay := range delays {
			futures = append(futures, after(t, background, s, delay, func(context.Context) (time.Duration, error) {
				order.add(i)
				return time.Since(start), nil
			}))
		}
		for i, f := range futures {
			ranAt, err := f.Get(background)
			require.NoError(t, err)
			require.Equal(t, max(0, delays[i]), ranAt)
		}
		require.Equal(t, []int{3, 1, 0, 2, 4}, order.all())

		never := after(t, background, s, math.MaxInt64, answer)
		time.Sleep(time.Hour)
		require.False(t, isClosed(never.Done()))
	})
}

func TestFullSchedulerRefusesUntilSomethingIsCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScheduler(t, newPool(t, fixed(1, poolkit.FIFO(1))), 1, nil)
		f := after(t, background, s, time.Hour, answer)
		_, err := poolkit.After(background, s, time.Hour, answer)
		require.ErrorIs(t, err, poolkit.ErrRejected)
		require.ErrorContains(t, err, `"jobs"`)

		f.Cancel()
		require.ErrorIs(t, errorOf(f), context.Canceled)
		everySecond(t, background, s, succeed).Cancel()

		ctx, cancel := context.WithTimeout(background, time.Second)
		defer cancel()
		f = after(t, ctx, s, time.Hour, answer)
		time.Sleep(time.Second)
		synctest.Wait()
		require.Zero(t, s.Pending())
		require.ErrorIs(t, errorOf(f), context.DeadlineExceeded)
	})
}

func TestCloseCancelsThePendingAndWaitsForTheRunning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, fixed(1, poolkit.FIFO(4)))
		s := newScheduler(t, p, 10, nil)
		start := time.Now()
		running := after(t, background, s, 0, func(ctx context.Context) (int, error) {
			time.Sleep(time.Minute)
			return 0, ctx.Err()
		})
		queued, pending := after(t, background, s, 1, answer), after(t, background, s, time.Hour, answer)
		series := everySecond(t, background, s, succeed)
		time.Sleep(2 * time.Second)

		require.NoError(t, s.Close())
		require.Equal(t, time.Minute, time.Since(start))
		require.NoError(t, errorOf(running))
		for _, err := range []error{errorOf(queued), errorOf(pending), series.Err(), second(poolkit.After(background, s, 0, answer))} {
			require.ErrorIs(t, err, poolkit.ErrShutdown)
			require.ErrorIs(t, err, context.Canceled)
		}
		require.NoError(t, s.Close())
		require.NoError(t, errorOf(submit(t, background, p, answer)))
	})
}

func TestPoolShutdownEndsWhatIsScheduled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, fixed(1, poolkit.FIFO(4)))
		s := newScheduler(t, p, 10, nil)
		release := occupy(t, p, 1)
		accepted, pending := after(t, background, s, 0, answer), after(t, background, s, time.Hour, answer)
		series := everySecond(t, background, s, succeed)
		synctest.Wait()
		p.Shutdown()
		synctest.Wait()
		require.ErrorIs(t, series.Err(), poolkit.ErrShutdown)
		require.True(t, isClosed(pending.Done()))
		require.ErrorIs(t, errorOf(pending), poolkit.ErrShutdown)
		release()
		require.NoError(t, errorOf(accepted))
	})
}

func TestPendingTasksCostNoGoroutines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const n = 5000
		p := newPool(t, fixed(1, poolkit.FIFO(n)))
		s := newScheduler(t, p, n, nil)
		before := runtime.NumGoroutine()
		for i := range n {
			after(t, t.Context(), s, time.Duration(1+i%50)*time.Second, answer)
		}
		require.LessOrEqual(t, runtime.NumGoroutine(), before)
		time.Sleep(time.Minute)
		require.EqualValues(t, n, settled(p).Completed)
	})
}

func TestRacingSchedulerLeavesNothingWaiting(t *testing.T) {
	racing(t, func(t *testing.T, queue poolkit.Queue) {
		for round := range 9 {
			p := newPool(t, fixed(2, queue))
			s := newScheduler(t, p, 40, func(error) {})
			var ends journal[<-chan struct{}]
			together(4, func(id int) {
				for i := range 50 {
					ctx, cancel := context.WithCancel(background)
					defer cancel()
					if f, err := poolkit.After(ctx, s, time.Duration(i%3), answer); err == nil {
						ends.add(f.Done())
						time.AfterFunc(1, []func(){nothing, cancel, f.Cancel}[i%3])
					}
					if series, err := s.AtFixedRate(ctx, 0, 1, succeed); err == nil {
						ends.add(series.Done())
						time.AfterFunc(2, []func(){cancel, series.Cancel}[i%2])
					}
					if time.Sleep(time.Nanosecond); id == 0 && i == 40 {
						[]func(){p.Shutdown, func() { p.ShutdownNow() }, func() { assert.NoError(t, s.Close()) }}[round%3]()
					}
				}
			})
			require.NoError(t, s.Close())
			require.Zero(t, s.Pending())
			for _, done := range ends.all() {
				require.True(t, isClosed(done))
			}
		}
	})
}

// Under -race, Go 1.26, which poolkit supports, crashes if two timers of one bubble run at once, as they
// do when one is set for the present instant: https://go.dev/issue/78156.
func TestTasksThatAreDueAtOnceSetNoTimer(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, fixed(2, poolkit.FIFO(8)))
		together(8, func(int) {
			s := newScheduler(t, p, 1, nil)
			for range 500 {
				assert.NoError(t, errorOf(after(t, background, s, 0, answer)))
			}
		})
	})
}
