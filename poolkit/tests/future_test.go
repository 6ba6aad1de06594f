package tests

import (
	"context"
	"fmt"
	"reflect"
	"runtime"
	"testing"
	"testing/synctest"
	"time"
	"weak"

	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

func TestFutureReturnsTheTasksResult(t *testing.T) {
	p := newPool(t, fixed(1, poolkit.FIFO(1)))
	f := submit(t, background, p, func(context.Context) (string, error) { return "half", errBoom })
	<-f.Done()
	f.Cancel()
	ended, cancel := context.WithCancel(background)
	cancel()
	value, err := f.Get(ended)
	require.Equal(t, "half", value)
	require.Same(t, errBoom, err)
}

func TestGetGivesUpWithoutCancellingTheTask(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, fixed(1, poolkit.FIFO(1)))
		release := occupy(t, p, 1)
		f := submit(t, t.Context(), p, answer)
		ctx, cancel := context.WithTimeout(background, time.Second)
		defer cancel()
		require.ErrorIs(t, second(f.Get(ctx)), context.DeadlineExceeded)
		release()
		require.NoError(t, errorOf(f))
	})
}

func TestQueuedFutureEndsAtOnceWhenCancelled(t *testing.T) {
	type future = *poolkit.Future[int]
	inBubbles(t, map[string]func(future, context.CancelFunc){
		"Cancel":               func(f future, _ context.CancelFunc) { f.Cancel() },
		"context, before Get":  func(_ future, cancel context.CancelFunc) { cancel() },
		"context, during Get":  func(_ future, cancel context.CancelFunc) { time.AfterFunc(time.Second, cancel) },
		"context, before Done": func(f future, cancel context.CancelFunc) { cancel(); <-f.Done() },
		"context, during Done": func(f future, cancel context.CancelFunc) { time.AfterFunc(time.Second, cancel); <-f.Done() },
	}, func(t *testing.T, end func(future, context.CancelFunc)) {
		p := newPool(t, fixed(1, poolkit.FIFO(1)))
		release := occupy(t, p, 1)
		ctx, cancel := context.WithCancel(background)
		defer cancel()
		f := submit(t, ctx, p, func(context.Context) (int, error) { panic("ran") })
		end(f, cancel)
		require.ErrorIs(t, errorOf(f), context.Canceled)
		release()
		stats := settled(p)
		require.Equal(t, []uint64{1, 1}, []uint64{stats.Cancelled, stats.Completed})
	})
}

func TestRunningFutureSeesEveryCancellation(t *testing.T) {
	type ending struct {
		end   func(*poolkit.Pool, *poolkit.Future[int], context.CancelCauseFunc)
		cause error
	}
	inBubbles(t, map[string]ending{
		"Cancel":      {func(_ *poolkit.Pool, f *poolkit.Future[int], _ context.CancelCauseFunc) { f.Cancel() }, context.Canceled},
		"submitter":   {func(_ *poolkit.Pool, _ *poolkit.Future[int], c context.CancelCauseFunc) { c(errBoom) }, errBoom},
		"ShutdownNow": {func(p *poolkit.Pool, _ *poolkit.Future[int], _ context.CancelCauseFunc) { p.ShutdownNow() }, poolkit.ErrShutdown},
	}, func(t *testing.T, c ending) {
		for _, notice := range []func(context.Context){
			func(ctx context.Context) { <-ctx.Done() },
			func(ctx context.Context) {
				for ctx.Err() == nil {
					time.Sleep(time.Second)
				}
			},
			func(ctx context.Context) {
				child, cancel := context.WithCancel(ctx)
				defer cancel()
				<-child.Done()
			},
		} {
			p := newPool(t, fixed(1, poolkit.FIFO(1)))
			ctx, cancel := context.WithCancelCause(background)
			f := submit(t, ctx, p, func(ctx context.Context) (int, error) {
				notice(ctx)
				return 0, context.Cause(ctx)
			})
			synctest.Wait()
			c.end(p, f, cancel)
			require.ErrorIs(t, errorOf(f), c.cause)
			cancel(nil)
		}
	})
}

type requestKey struct{}

func TestFutureContextFollowsTheSubmitterAndEndsWithTheTask(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, fixed(1, poolkit.FIFO(1)))
		deadline := time.Now().Add(time.Second)
		ctx, cancel := context.WithDeadline(context.WithValue(background, requestKey{}, "r1"), deadline)
		defer cancel()

		own, err := submit(t, ctx, p, ownContext).Get(background)
		require.NoError(t, err)
		got, _ := own.Deadline()
		require.Equal(t, deadline, got)
		require.Equal(t, "r1", own.Value(requestKey{}))
		require.True(t, isClosed(own.Done()))
		require.ErrorIs(t, own.Err(), context.Canceled)

		done, err := submit(t, ctx, p, func(ctx context.Context) (<-chan struct{}, error) { return ctx.Done(), nil }).Get(background)
		require.NoError(t, err)
		require.True(t, isClosed(done))

		require.ErrorIs(t, errorOf(submit(t, ctx, p, untilCancelled)), context.DeadlineExceeded)
		require.ErrorIs(t, second(poolkit.Submit(ctx, p, answer)), context.DeadlineExceeded)
	})
}

func TestExecuteOutlivesItsSubmitter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, fixed(1, poolkit.FIFO(1)))
		release := occupy(t, p, 1)
		request, cancel := context.WithTimeout(context.WithValue(background, requestKey{}, "r1"), time.Second)
		contexts := make(chan context.Context, 1)
		require.NoError(t, p.Execute(request, func(ctx context.Context) { contexts <- ctx }))
		cancel()
		require.ErrorIs(t, p.Execute(request, func(context.Context) { t.Error("ran") }), context.Canceled)
		release()

		ctx := <-contexts
		child, cancelChild := context.WithCancel(ctx)
		defer cancelChild()
		synctest.Wait()
		_, hasDeadline := ctx.Deadline()
		require.False(t, hasDeadline)
		require.Equal(t, "r1", ctx.Value(requestKey{}))
		require.NoError(t, context.Cause(child))

		p.ShutdownNow()
		require.ErrorIs(t, ctx.Err(), context.Canceled)
		require.ErrorIs(t, context.Cause(child), poolkit.ErrShutdown)
	})
}

func TestTaskThatResubmitsItselfKeepsNoChainOfContexts(t *testing.T) {
	type poolKey int
	for _, count := range []int{1, 2, 3} {
		pools := make([]*poolkit.Pool, count)
		for i := range pools {
			config := fixed(1, poolkit.FIFO(1))
			config.Factory.Wrap = func(ctx context.Context, work func(context.Context)) {
				work(context.WithValue(ctx, poolKey(i), i))
			}
			pools[i] = newPool(t, config)
		}
		var first weak.Pointer[byte]
		last := make(chan context.Context)
		round := 0
		var again func(context.Context)
		again = func(ctx context.Context) {
			if round++; round == 1 {
				first = weak.Make((*byte)(reflect.ValueOf(ctx).UnsafePointer()))
			}
			if round == 100 || pools[round%count].Execute(ctx, again) != nil {
				last <- ctx
			}
		}
		require.NoError(t, pools[0].Execute(context.WithValue(background, requestKey{}, "r1"), again))
		ctx := <-last
		for i, p := range pools {
			require.NoError(t, p.Close())
			require.Equal(t, i, ctx.Value(poolKey(i)), "what each pool's worker added")
		}
		runtime.GC()
		require.Equal(t, 100, round)
		require.Nil(t, first.Value(), "%d pools", count)
		require.Equal(t, "r1", ctx.Value(requestKey{}))
	}
}

func TestTaskContextPrintsItsWorker(t *testing.T) {
	p := newPool(t, fixed(1, poolkit.FIFO(1)))
	contexts := make(chan context.Context, 1)
	require.NoError(t, p.Execute(background, func(ctx context.Context) { contexts <- ctx }))
	detached := <-contexts
	bound, err := submit(t, background, p, ownContext).Get(background)
	require.NoError(t, err)
	require.Equal(t, "poolkit task on orders-1, poolkit task on orders-1", fmt.Sprintf("%v, %v", detached, bound))
}
