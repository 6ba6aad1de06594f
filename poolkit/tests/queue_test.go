package tests

import (
	"context"
	"fmt"
	"runtime"
	"testing"
	"testing/synctest"
	"weak"

	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

func TestQueueHoldsExactlyItsCapacityInOrder(t *testing.T) {
	type sized struct {
		queue poolkit.Queue
		n     int
	}
	cases := map[string]sized{}
	for _, n := range []int{1, 2, 3, 63, 64, 65, 129, 1000} {
		cases[fmt.Sprint("fifo ", n)] = sized{poolkit.FIFO(n), n}
		cases[fmt.Sprint("priority ", n)] = sized{poolkit.PriorityQueue(n), n}
	}
	inBubbles(t, cases, func(t *testing.T, c sized) {
		p := newPool(t, fixed(1, c.queue))
		for range 3 { // the later rounds wrap round
			var order journal[int]
			release := occupy(t, p, 1)
			for i := range c.n {
				require.NoError(t, p.Go(func() { order.add(i) }))
			}
			require.ErrorIs(t, p.Go(nothing), poolkit.ErrRejected)
			require.Equal(t, c.n, p.Stats().Queued)
			release()
			synctest.Wait()
			require.Equal(t, upTo(c.n), order.all())
		}
	})
}

func TestBurstIsNotRefusedWhileWorkersSleep(t *testing.T) {
	inBubbles(t, queues, func(t *testing.T, queue poolkit.Queue) {
		p := newPool(t, fixed(50, queue))
		require.Equal(t, 50, p.Prestart())
		for range 3 {
			release := occupy(t, p, 50+p.Stats().Capacity)
			require.ErrorIs(t, p.Go(nothing), poolkit.ErrRejected)
			require.Equal(t, 50, settled(p).Active)
			release()
			require.Zero(t, settled(p).Active)
		}
	})
}

func TestPriorityOrderIsStrictAndStable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const n = 768
		p := newPool(t, fixed(1, poolkit.PriorityQueue(n)))
		release := occupy(t, p, 1)
		var order journal[int]
		for i := range n {
			level := i * 7 % 256
			rank := (255-level)*3 + i/256
			require.NoError(t, p.Execute(background, func(context.Context) { order.add(rank) }, poolkit.WithPriority(int8(level-128))))
		}
		release()
		synctest.Wait()
		require.Equal(t, upTo(n), order.all())
	})
}

func TestUrgentTasksCannotStarveTheRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, fixed(1, poolkit.PriorityQueue(1_000_000)))
		release := occupy(t, p, 1)
		urgentRuns, waitedFor := 0, -1
		var urgent func(context.Context)
		urgent = func(context.Context) {
			if urgentRuns++; urgentRuns < 1000 {
				require.NoError(t, p.Execute(background, urgent, poolkit.WithPriority(127)))
			}
		}
		require.NoError(t, p.Execute(background, func(context.Context) { waitedFor = urgentRuns }, poolkit.WithPriority(-128)))
		require.NoError(t, p.Execute(background, urgent, poolkit.WithPriority(127)))
		release()
		synctest.Wait()
		require.Equal(t, 64, waitedFor)
	})
}

func TestPoolKeepsNoFinishedTaskAlive(t *testing.T) {
	inBubbles(t, queues, func(t *testing.T, queue poolkit.Queue) {
		type payloadKey struct{}
		p := newPool(t, withPolicy(fixed(2, queue), poolkit.Block))
		var payloads []weak.Pointer[[1024]byte]
		for range 200 {
			payload := new([1024]byte)
			payloads = append(payloads, weak.Make(payload))
			ctx := context.WithValue(background, payloadKey{}, payload)
			require.NoError(t, p.Go(func() { payload[0]++ }))
			require.NoError(t, p.Execute(ctx, func(context.Context) { payload[1]++ }))
			submit(t, ctx, p, func(ctx context.Context) (<-chan struct{}, error) { payload[2]++; return ctx.Done(), nil })
		}
		require.NoError(t, poolkit.ForEach(background, p, payloads, func(context.Context, weak.Pointer[[1024]byte]) error { return nil }))
		synctest.Wait()
		runtime.GC()
		for i, payload := range payloads {
			require.Nil(t, payload.Value(), "task %d", i)
		}
	})
}

func TestSubmitsAllocateLittle(t *testing.T) {
	p := newPool(t, fixed(1, poolkit.FIFO(8)))
	done := make(chan struct{})
	plain := func() { done <- struct{}{} }
	withContext := func(context.Context) { plain() }
	allocations := func(submit func() error) float64 {
		return testing.AllocsPerRun(200, func() {
			if submit() == nil {
				<-done
			}
		})
	}
	ctx := t.Context()
	require.Zero(t, allocations(func() error { return p.Go(plain) }))
	require.LessOrEqual(t, allocations(func() error { return p.Execute(ctx, withContext) }), 1.0)
	require.Zero(t, p.Stats().Rejected)

	occupy(t, p, 9)
	require.Zero(t, allocations(func() error { return p.Go(plain) }), "a refusal")
}
