package tests

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

func succeed(context.Context) error { return nil }

func everySecond(t *testing.T, ctx context.Context, s *poolkit.Scheduler, task func(context.Context) error) *poolkit.Series {
	t.Helper()
	series, err := s.AtFixedRate(ctx, time.Second, time.Second, task)
	require.NoError(t, err)
	return series
}

func TestSeriesTiming(t *testing.T) {
	type timing struct {
		repeat  func(*poolkit.Scheduler, context.Context, time.Duration, time.Duration, func(context.Context) error) (*poolkit.Series, error)
		starts  []float64
		skipped uint64
	}
	inBubbles(t, map[string]timing{
		"fixed rate":  {(*poolkit.Scheduler).AtFixedRate, []float64{5, 15, 45, 55, 65}, 2},
		"fixed delay": {(*poolkit.Scheduler).AtFixedDelay, []float64{5, 18, 53, 73, 83}, 0},
	}, func(t *testing.T, c timing) {
		s := newScheduler(t, newPool(t, fixed(4, poolkit.FIFO(4))), 1, nil)
		ctx, cancel := context.WithCancel(background)
		defer cancel()
		lengths := []time.Duration{3, 25, 10, 0}
		var starts []float64
		origin := time.Now()
		series, err := c.repeat(s, ctx, 5*time.Second, 10*time.Second, func(context.Context) error {
			if starts = append(starts, time.Since(origin).Seconds()); len(starts) > len(lengths) {
				cancel()
				return nil
			}
			time.Sleep(lengths[len(starts)-1] * time.Second)
			return nil
		})
		require.NoError(t, err)
		require.NoError(t, series.Err())
		<-series.Done()
		require.ErrorIs(t, series.Err(), context.Canceled)
		require.Equal(t, c.starts, starts)
		require.Equal(t, poolkit.SeriesStats{Runs: 5, Skipped: c.skipped}, series.Stats())
	})
}

func TestFailingSeriesIsReportedAndGoesOn(t *testing.T) {
	inBubbles(t, map[string]func(context.Context) error{
		"error":  func(context.Context) error { return errBoom },
		"panic":  func(context.Context) error { panic(errBoom) },
		"goexit": func(context.Context) error { mishaps["goexit"](); return nil },
	}, func(t *testing.T, task func(context.Context) error) {
		var log logBook
		config := fixed(1, poolkit.FIFO(4))
		config.Logger = log.logger()
		p := newPool(t, config)
		var errs journal[error]
		s := newScheduler(t, p, 2, errs.add)
		bad, good := everySecond(t, background, s, task), everySecond(t, background, s, succeed)
		time.Sleep(3500 * time.Millisecond)
		require.Equal(t, poolkit.SeriesStats{Runs: 3, Failures: 3}, bad.Stats())
		require.Equal(t, poolkit.SeriesStats{Runs: 3}, good.Stats())
		require.Len(t, errs.all(), 3)
		require.ErrorContains(t, errs.all()[0], `scheduler "jobs"`)
		require.Empty(t, log.String())

		everySecond(t, background, newScheduler(t, p, 1, nil), task)
		time.Sleep(2 * time.Second)
		require.Contains(t, log.String(), "pool=orders scheduler=jobs")
	})
}

func TestFullPoolSkipsRunsUnderEveryPolicy(t *testing.T) {
	inBubbles(t, policies, func(t *testing.T, policy poolkit.Policy) {
		p, release := fullPool(t, policy)
		var errs journal[error]
		s := newScheduler(t, p, 2, errs.add)
		series, once := everySecond(t, background, s, succeed), after(t, background, s, time.Second, answer)
		time.Sleep(2500 * time.Millisecond)
		release()
		time.Sleep(time.Second)

		require.ErrorIs(t, errorOf(once), poolkit.ErrRejected)
		require.Equal(t, poolkit.SeriesStats{Runs: 1, Skipped: 2}, series.Stats())
		require.Len(t, errs.all(), 3)
		require.ErrorIs(t, errs.all()[0], poolkit.ErrRejected)
	})
}

func TestMishapInOnErrorStopsNoSeries(t *testing.T) {
	inBubbles(t, mishaps, func(t *testing.T, mishap func()) {
		config := fixed(1, poolkit.Handoff())
		failures := watchPanics(&config)
		p := newPool(t, config)
		time.AfterFunc(1500*time.Millisecond, occupy(t, p, 1))
		s := newScheduler(t, p, 1, func(error) { mishap() })
		series := everySecond(t, background, s, func(context.Context) error { return errBoom })
		time.Sleep(3500 * time.Millisecond)
		require.Equal(t, poolkit.SeriesStats{Runs: 2, Failures: 2, Skipped: 1}, series.Stats())
		require.Len(t, failures.all(), 3)
	})
}

func TestCancelInterruptsTheRunWithoutAReport(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScheduler(t, newPool(t, fixed(1, poolkit.FIFO(1))), 1, func(err error) { t.Error(err) })
		series := everySecond(t, background, s, func(ctx context.Context) error {
			defer time.Sleep(time.Second)
			return second(untilCancelled(ctx))
		})
		time.Sleep(2 * time.Second)
		series.Cancel()
		require.Zero(t, s.Pending())
		synctest.Wait()
		require.False(t, isClosed(series.Done()), "its run has not returned")
		<-series.Done()
		require.Equal(t, poolkit.SeriesStats{Runs: 1}, series.Stats())
	})
}

func TestPanicInASeriesReachesOnPanicIfThereIsNoOnError(t *testing.T) {
	inBubbles(t, mishaps, func(t *testing.T, mishap func()) {
		config := fixed(1, poolkit.FIFO(1))
		failures := watchPanics(&config)
		s := newScheduler(t, newPool(t, config), 1, nil)
		everySecond(t, background, s, func(context.Context) error { suffer(mishap); return nil })
		time.Sleep(1500 * time.Millisecond)
		require.Len(t, failures.all(), 1)
		requirePanicFrom(t, failures.all()[0], "suffer")
	})
}
