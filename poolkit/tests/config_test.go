package tests

import (
	"context"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

func TestNewNamesTheFieldAtFault(t *testing.T) {
	type config = poolkit.Config
	for _, c := range []struct {
		message string
		spoil   func(*config)
	}{
		{"Config.Name is required", func(c *config) { c.Name = " " }},
		{"Config.Queue is required", func(c *config) { c.Queue = poolkit.Queue{} }},
		{"Config.Queue has capacity 0", func(c *config) { c.Queue = poolkit.FIFO(0) }},
		{"Config.Queue has capacity 1000001", func(c *config) { c.Queue = poolkit.PriorityQueue(1_000_001) }},
		{"CoreWorkers is -1", func(c *config) { c.CoreWorkers = -1 }},
		{"CoreWorkers is 100001", func(c *config) { c.CoreWorkers = 100_001 }},
		{"MaxWorkers is -1", func(c *config) { c.MaxWorkers = -1 }},
		{"MaxWorkers is 100001", func(c *config) { c.MaxWorkers = 100_001 }},
		{"below CoreWorkers", func(c *config) { c.MaxWorkers = 1 }},
		{"both 0", func(c *config) { c.CoreWorkers = 0 }},
		{"write CoreWorkers: 8 and CoreTimeout: true", func(c *config) { c.CoreWorkers, c.MaxWorkers = 0, 8 }},
		{"Config.KeepAlive", func(c *config) { c.KeepAlive = -1 }},
		{"nothing to discard", func(c *config) { c.Queue, c.OnFull = poolkit.Handoff(), poolkit.DiscardOldest }},
		{"Config.OnFull is not a policy", func(c *config) { c.OnFull = poolkit.PolicyFunc(nil) }},
		{"Config.OnFull is not a policy", func(c *config) { c.OnFull = poolkit.Block + 1 }},
		{"Config.CrashOnPanic", func(c *config) { c.CrashOnPanic, c.OnPanic = true, func(*poolkit.PanicError) {} }},
		{"Config.Factory.Labels", func(c *config) { c.Factory.Labels = map[string]string{"pool": "x"} }},
	} {
		spoilt := fixed(2, poolkit.FIFO(8))
		c.spoil(&spoilt)
		_, err := poolkit.New(spoilt)
		require.ErrorContains(t, err, c.message)
	}
}

func TestLargestPoolCostsNothingUntilUsed(t *testing.T) {
	for _, queue := range []poolkit.Queue{poolkit.FIFO(1_000_000), poolkit.PriorityQueue(1_000_000)} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		p := newPool(t, fixed(100_000, queue))
		runtime.ReadMemStats(&after)
		require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(64<<10))
		require.Zero(t, p.Stats().Workers)
	}
}

func TestResizeRefusesWhatNewWould(t *testing.T) {
	p := newPool(t, fixed(2, poolkit.FIFO(1)))
	require.ErrorContains(t, p.Resize(4, 3), "below CoreWorkers")
	require.ErrorContains(t, p.Resize(0, 3), "CoreTimeout")
	require.Equal(t, 2, p.Stats().MaxWorkers)

	// Both counts pass each other's old value, in either direction.
	require.NoError(t, p.Resize(8, 9))
	require.NoError(t, p.Resize(1, 0))
	require.Equal(t, 1, p.Stats().MaxWorkers)
	p.Shutdown()
	require.ErrorIs(t, p.Resize(1, 1), poolkit.ErrShutdown)
}

func TestPresetsFollowGOMAXPROCS(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(6))
	require.Equal(t, fixed(7, poolkit.FIFO(9)), poolkit.CPUBound("orders", 9))
	require.Equal(t, fixed(12, poolkit.FIFO(9)), poolkit.IOBound("orders", 9))
}

func TestDedicatedStartsAtOnceOrRefuses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, poolkit.Dedicated("conns", 3))
		release := occupy(t, p, 3)
		require.Equal(t, 3, settled(p).Active)
		require.ErrorIs(t, p.Go(nothing), poolkit.ErrRejected)

		release()
		time.Sleep(time.Minute - 1)
		require.Equal(t, 3, settled(p).Workers)
		time.Sleep(time.Nanosecond)
		require.Zero(t, settled(p).Workers)
		require.Equal(t, 3, p.Stats().PeakWorkers)
	})
}

func TestNilTasksAreRefused(t *testing.T) {
	p := newPool(t, fixed(1, poolkit.FIFO(1)))
	s := newScheduler(t, p, 1, nil)
	tasks := []func(context.Context) (int, error){answer, nil}
	g := poolkit.NewGroup(background, p)
	g.Go(nil)
	for i, err := range []error{
		p.Go(nil),
		p.Execute(background, nil),
		second(poolkit.Submit[int](background, p, nil)),
		poolkit.ForEach(background, p, upTo(1), nil),
		poolkit.ForEachSeq[int](background, p, nil, nil),
		second(poolkit.Map[int, int](background, p, upTo(1), nil)),
		second(poolkit.InvokeAll(background, p, tasks)),
		second(poolkit.InvokeAny(background, p, tasks)),
		second(poolkit.After[int](background, s, 0, nil)),
		second(s.AtFixedRate(background, 0, time.Second, nil)),
		g.Wait(),
	} {
		require.ErrorContains(t, err, "the task is nil", "call %d", i)
	}
}

func second[T any](_ T, err error) error { return err }
