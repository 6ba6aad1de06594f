package tests

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

type tasks = []func(context.Context) (int, error)

func failing(context.Context) (int, error)   { return 0, errBoom }
func panicking(context.Context) (int, error) { suffer(mishaps["panic"]); return 0, nil }

func TestInvokeAllReturnsEveryOutcome(t *testing.T) {
	p := newPool(t, fixed(1, poolkit.Handoff()))
	results, err := poolkit.InvokeAll(background, p, tasks{failing, panicking, answer})
	require.NoError(t, err)
	require.Same(t, errBoom, results[0].Err)
	requirePanicFrom(t, results[1].Err, "suffer")
	require.Equal(t, poolkit.Result[int]{Value: 42}, results[2])

	shutDown := func(context.Context) (int, error) { p.Shutdown(); return 1, nil }
	results, err = poolkit.InvokeAll(background, p, tasks{shutDown, answer})
	require.ErrorIs(t, err, poolkit.ErrShutdown)
	require.Equal(t, []poolkit.Result[int]{{Value: 1}, {Err: err}}, results)
}

func TestInterruptedLongBatchAccountsForEveryItem(t *testing.T) {
	for _, n := range []int{4096, 4097, 4100, 30_001} {
		p := newPool(t, fixed(5, poolkit.Handoff()))
		var calls atomic.Int64
		results, err := poolkit.InvokeAll(background, p, slices.Repeat(tasks{func(context.Context) (int, error) {
			if calls.Add(1) == int64(n*3/4) {
				p.Shutdown()
			}
			return 1, nil
		}}, n))
		ran := 0
		for _, result := range results {
			if ran += result.Value; result.Value == 0 {
				require.ErrorIs(t, result.Err, poolkit.ErrShutdown)
			}
		}
		require.EqualValues(t, calls.Load(), ran)
		require.Equal(t, ran < n, err != nil)
	}
}

func TestInvokeAnyCancelsAndAwaitsTheLosers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := fixed(2, poolkit.FIFO(1))
		failures := watchPanics(&config)
		p := newPool(t, config)
		slowLoser := func(ctx context.Context) (int, error) {
			defer time.Sleep(time.Minute)
			return untilCancelled(ctx)
		}
		winner := func(ctx context.Context) (int, error) { return 7, sleepASecond(ctx, 0) }
		start := time.Now()
		value, err := poolkit.InvokeAny(background, p, tasks{slowLoser, failing, panicking, winner, answer})
		require.NoError(t, err)
		require.Equal(t, 7, value)
		require.Equal(t, time.Minute+time.Second, time.Since(start))
		require.EqualValues(t, 4, p.Stats().Completed)
		require.Len(t, failures.all(), 1)
	})
}

func TestInvokeAnyWithNoWinner(t *testing.T) {
	p := newPool(t, fixed(2, poolkit.FIFO(1)))
	require.EqualError(t, second(poolkit.InvokeAny(background, p, tasks{failing, failing})), "boom\nboom")
	require.ErrorContains(t, second(poolkit.InvokeAny(background, p, tasks{})), "at least one")
	p.Shutdown()
	require.ErrorIs(t, second(poolkit.InvokeAny(background, p, tasks{answer})), poolkit.ErrShutdown)
}
