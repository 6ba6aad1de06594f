package tests

import (
	"context"
	"runtime/pprof"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

// ownLabels finds the calling goroutine's labels in a real goroutine profile.
func ownLabels(context.Context) (string, error) {
	var profile strings.Builder
	err := pprof.Lookup("goroutine").WriteTo(&profile, 1)
	for record := range strings.SplitSeq(profile.String(), "\n\n") {
		if _, rest, ok := strings.Cut(record, "# labels: "); ok && strings.Contains(record, "ownLabels") {
			labels, _, _ := strings.Cut(rest, "\n")
			return labels, err
		}
	}
	return "", err
}

func TestWorkersCarryTheirOwnLabels(t *testing.T) {
	const want = `{"group":"east", "pool":"orders", "tier":"gold", "worker":"orders-east-1"}`
	config := fixed(1, poolkit.FIFO(4))
	config.Factory = poolkit.WorkerFactory{Group: "east", Labels: map[string]string{"tier": "gold"}}
	p := newPool(t, config)
	labelsIn := func(ctx context.Context, task func(context.Context) (string, error)) string {
		labels, err := submit(t, ctx, p, task).Get(ctx)
		require.NoError(t, err)
		return labels
	}
	relabel := func() { pprof.SetGoroutineLabels(pprof.WithLabels(background, pprof.Labels("mine", "1"))) }

	pprof.Do(background, pprof.Labels("request", "r1"), func(ctx context.Context) {
		require.Equal(t, want, labelsIn(ctx, ownLabels), "the submitter's must not stick")
	})
	require.NoError(t, p.Go(relabel))
	require.Equal(t, want, labelsIn(background, ownLabels), "nor an earlier task's")

	require.Contains(t, labelsIn(background, func(ctx context.Context) (labels string, err error) {
		pprof.Do(ctx, pprof.Labels("step", "a"), func(ctx context.Context) { labels, err = ownLabels(ctx) })
		return labels, err
	}), `"pool":"orders", "step":"a"`, "pprof.Do adds to them")

	twoItems := func(ctx context.Context) (string, error) {
		labels, err := poolkit.Map(ctx, p, upTo(2), func(ctx context.Context, _ int) (string, error) {
			defer relabel()
			return ownLabels(ctx)
		})
		return strings.Join(labels, ""), err
	}
	require.Equal(t, want+want, labelsIn(background, twoItems), "items of a nested batch")
	labels, err := twoItems(background)
	require.NoError(t, err)
	require.Equal(t, want+want, labels, "items of a batch")
}

func TestWrapThatSkipsWorkIsLoggedAndRetried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log logBook
		attempts := 0
		config := fixed(1, poolkit.FIFO(1))
		config.Logger = log.logger()
		config.Factory.Wrap = func(_ context.Context, work func(context.Context)) {
			if attempts++; attempts > 1 {
				work(context.WithValue(background, requestKey{}, "connection"))
			}
		}
		p := newPool(t, config)
		for _, want := range []bool{false, true} {
			ctx, err := submit(t, background, p, ownContext).Get(background)
			require.NoError(t, err)
			require.Equal(t, want, ctx.Value(requestKey{}) != nil)
		}
		require.Contains(t, log.String(), "Wrap returned without calling work")
	})
}

func TestSlowTeardownNeverExceedsMaxWorkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var connections gauge
		config := poolkit.Dedicated("conns", 2)
		config.Factory.Wrap = func(ctx context.Context, work func(context.Context)) {
			connections.enter()
			defer connections.leave()
			work(ctx)
			time.Sleep(time.Hour)
		}
		p := newPool(t, config)
		occupy(t, p, 2)()
		time.Sleep(2 * time.Minute)
		require.Zero(t, settled(p).Workers)
		occupy(t, p, 2)()
		require.NoError(t, p.Close())
		require.EqualValues(t, 4, p.Stats().Completed)
		require.EqualValues(t, 2, connections.peak.Load())
		require.Zero(t, connections.now.Load())
	})
}
