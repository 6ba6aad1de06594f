package tests

import (
	"context"
	"log/slog"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

func TestRoutineIsNamed(t *testing.T) {
	var labels string
	run := func(ctx context.Context) (err error) {
		labels, err = ownLabels(ctx)
		return err
	}
	require.NoError(t, poolkit.Start(background, "watcher", run).Wait())
	require.Equal(t, `{"pool":"watcher", "worker":"watcher"}`, labels)
	require.NoError(t, poolkit.Start(background, "", run).Wait())
	require.Contains(t, labels, "TestRoutineIsNamed")
}

func TestRoutineLogsOnlyAnUnaskedFailure(t *testing.T) {
	var log logBook
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(log.logger())

	r := poolkit.Start(background, "asked", func(ctx context.Context) error { return second(untilCancelled(ctx)) })
	r.Stop()
	require.ErrorIs(t, r.Wait(), context.Canceled)
	require.Empty(t, log.String())

	require.ErrorIs(t, poolkit.Start(background, "unasked", func(context.Context) error { return errBoom }).Wait(), errBoom)
	require.Contains(t, log.String(), "routine=unasked error=boom")

	require.ErrorContains(t, poolkit.Start(background, "exits", func(context.Context) error {
		runtime.Goexit()
		return nil
	}).Wait(), "Goexit")
}

func TestRoutineWithNoFunctionFails(t *testing.T) {
	require.ErrorContains(t, poolkit.Start(background, "watcher", nil).Wait(), "the task is nil")
}
