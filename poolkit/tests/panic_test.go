package tests

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

func requirePanicFrom(t *testing.T, err error, function string) {
	t.Helper()
	var failure *poolkit.PanicError
	require.ErrorAs(t, err, &failure)
	require.Equal(t, "orders", failure.Pool)
	require.Contains(t, failure.Worker, "orders-")
	require.Contains(t, string(failure.Stack), function)
}

func suffer(mishap func()) { mishap() }

// watchPanics makes config collect what reaches OnPanic.
func watchPanics(config *poolkit.Config) *journal[*poolkit.PanicError] {
	failures := new(journal[*poolkit.PanicError])
	config.OnPanic = failures.add
	return failures
}

func TestMishapReachesTheFutureElseOnPanic(t *testing.T) {
	inBubbles(t, mishaps, func(t *testing.T, mishap func()) {
		config := fixed(1, poolkit.FIFO(4))
		failures := watchPanics(&config)
		p := newPool(t, config)
		release := occupy(t, p, 1)
		require.NoError(t, p.Go(func() { suffer(mishap) }))
		require.NoError(t, p.Execute(background, func(context.Context) { suffer(mishap) }))
		failed := submit(t, background, p, func(context.Context) (int, error) { suffer(mishap); return 1, nil })
		last := submit(t, background, p, answer)
		release()

		requirePanicFrom(t, errorOf(failed), "suffer")
		require.NoError(t, errorOf(last))
		require.Len(t, failures.all(), 2)
		for _, failure := range failures.all() {
			requirePanicFrom(t, failure, "suffer")
		}
		stats := settled(p)
		require.Equal(t, 1, stats.Workers)
		require.Equal(t, []uint64{5, 3}, []uint64{stats.Completed, stats.Panicked})
	})
}

func TestMishapIsLoggedWhenOnPanicIsMissingOrFails(t *testing.T) {
	inBubbles(t, mishaps, func(t *testing.T, mishap func()) {
		for _, onPanic := range []func(*poolkit.PanicError){nil, func(*poolkit.PanicError) { mishap() }} {
			var log logBook
			config := fixed(1, poolkit.FIFO(1))
			config.Logger, config.OnPanic = log.logger(), onPanic
			p := newPool(t, config)
			require.NoError(t, p.Go(func() { suffer(mishap) }))
			require.NoError(t, errorOf(submit(t, background, p, answer)))
			require.Contains(t, log.String(), "pool=orders worker=orders-1")
			require.Contains(t, log.String(), "suffer")
		}
	})
}

func TestMishapInAHookCostsNoTask(t *testing.T) {
	type work = func(context.Context)
	for name, install := range map[string]func(*poolkit.Config, func()){
		"BeforeTask":       func(c *poolkit.Config, f func()) { c.BeforeTask = func(context.Context, poolkit.TaskInfo) { f() } },
		"AfterTask":        func(c *poolkit.Config, f func()) { c.AfterTask = func(context.Context, poolkit.TaskInfo) { f() } },
		"OnTerminated":     func(c *poolkit.Config, f func()) { c.OnTerminated = f },
		"Wrap before work": func(c *poolkit.Config, f func()) { c.Factory.Wrap = func(context.Context, work) { f() } },
		"Wrap after work":  func(c *poolkit.Config, f func()) { c.Factory.Wrap = func(ctx context.Context, w work) { w(ctx); f() } },
	} {
		t.Run(name, func(t *testing.T) {
			inBubbles(t, mishaps, func(t *testing.T, mishap func()) {
				config := fixed(1, poolkit.Handoff())
				failures := watchPanics(&config)
				install(&config, func() { suffer(mishap) })
				p := newPool(t, config)
				for range 3 {
					value, err := submit(t, background, p, answer).Get(background)
					require.NoError(t, err)
					require.Equal(t, 42, value)
				}
				require.NoError(t, p.Close())
				require.NotEmpty(t, failures.all())
				require.Contains(t, string(failures.all()[0].Stack), "suffer")
				require.EqualValues(t, 3, p.Stats().Completed)
			})
		})
	}
}

func TestGoexitUnderWrapIsReportedOnceAndWrapsAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var events journal[string]
		config := fixed(1, poolkit.FIFO(1))
		failures := watchPanics(&config)
		config.Factory.Wrap = func(ctx context.Context, work func(context.Context)) {
			events.add("open")
			defer events.add("close")
			work(ctx)
		}
		p := newPool(t, config)
		require.NoError(t, p.Go(mishaps["goexit"]))
		require.NoError(t, p.Close())
		require.Equal(t, []string{"open", "close", "open", "close"}, events.all())
		require.Len(t, failures.all(), 1)
	})
}
