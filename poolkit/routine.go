package poolkit

import (
	"context"
	"errors"
	"log/slog"
	"reflect"
	"runtime"
	"runtime/pprof"
	"strings"
)

// A Routine is one named, long-lived goroutine.
type Routine struct {
	cancel context.CancelFunc
	done   chan struct{}
	err    error
}

var errRoutineExited = errors.New("poolkit: the routine called runtime.Goexit")

// Start calls run in a new goroutine whose pprof labels "pool" and "worker" are
// name, or the name of the function if name is blank. It is for a fixed number
// of long-lived loops; repeated work belongs on a [Pool].
//
// run should return when its context ends, which ctx or [Routine.Stop] brings
// about. An error that it returns before then is logged through [slog.Default].
// A panic ends the process, as in any goroutine.
func Start(ctx context.Context, name string, run func(context.Context) error) *Routine {
	if run == nil {
		run = func(context.Context) error { return errNilTask }
	}
	if strings.TrimSpace(name) == "" {
		name = runtime.FuncForPC(reflect.ValueOf(run).Pointer()).Name()
	}
	labels := pprof.WithLabels(context.Background(), pprof.Labels(poolLabel, name, workerLabel, name))
	r := &Routine{done: make(chan struct{}), err: errRoutineExited}
	ctx, r.cancel = context.WithCancel(withRoutineValues{ctx, labels})

	//poolvet:ignore rawgo this is the one goroutine that Start stands for
	go func() {
		pprof.SetGoroutineLabels(labels)
		defer r.finish(ctx, name)
		r.err = run(ctx)
	}()
	return r
}

func (r *Routine) finish(ctx context.Context, name string) {
	// Releasing Wait during a panic would let main exit before the crash does.
	if value := recover(); value != nil {
		panic(value)
	}
	if r.err != nil && ctx.Err() == nil {
		slog.ErrorContext(ctx, "poolkit: routine failed", "routine", name, "error", r.err)
	}
	r.cancel()
	close(r.done)
}

// Stop cancels the routine's context. It does not wait.
func (r *Routine) Stop() { r.cancel() }

// Wait waits for the routine to end, and returns its error.
func (r *Routine) Wait() error {
	<-r.done
	return r.err
}

// withRoutineValues replaces a context's pprof labels, and hides its loans: a
// task that starts a routine does not wait for it.
type withRoutineValues struct {
	context.Context
	labels context.Context
}

func (c withRoutineValues) Value(key any) any {
	if _, isLoan := key.(loanKey); isLoan {
		return nil
	}
	return withFallbackValues{c.labels, c.Context}.Value(key)
}
