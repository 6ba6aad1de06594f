package poolkit

import "context"

// A Future is the result of a task that may not have run yet. Its methods are
// safe for concurrent use.
type Future[T any] struct {
	promise
	task  func(context.Context) (T, error)
	value T
}

// Submit submits a task with a result. It fails as [Pool.Execute] does, and the
// future is then nil.
//
// The task's context has the values, deadline and cancellation of ctx, and ends
// with [Future.Cancel], ShutdownNow, or the task's return. If ctx ends while the
// task is queued, the task does not run.
func Submit[T any](ctx context.Context, p *Pool, task func(context.Context) (T, error), opts ...TaskOption) (*Future[T], error) {
	if task == nil {
		return nil, errNilTask
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	f := new(Future[T]).init(ctx, p, task)
	if err := p.submit(ctx, f, priorityOf(opts), p.config.OnFull); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *Future[T]) init(ctx context.Context, p *Pool, task func(context.Context) (T, error)) *Future[T] {
	f.task = task
	f.pool.Store(p)
	f.bound.binding.submitter = ctx
	return f
}

// Get waits for the task, and returns what it returned or a [*PanicError]. For
// a task that never ran the error is [ErrShutdown], [ErrDiscarded] or that of
// its cancellation.
//
// If ctx ends first, Get returns its error and leaves the task alone.
func (f *Future[T]) Get(ctx context.Context) (T, error) {
	if err := f.wait(ctx); err != nil {
		var zero T
		return zero, err
	}
	return f.value, f.err
}

// Cancel ends a task that has not started with [context.Canceled]. A running
// task has its context cancelled, and the future completes when it returns.
func (f *Future[T]) Cancel() { f.cancel() }

// Done returns a channel that is closed when the future has completed.
func (f *Future[T]) Done() <-chan struct{} { return f.watchedDone() }

func (f *Future[T]) run(h *host, j job) {
	task := f.task
	f.task = nil
	if !f.start(h) {
		return
	}
	ctx := &f.bound.ctx
	h.perform(ctx, j.queuedAt, func() (err error) {
		f.value, err = task(ctx)
		return err
	}, f.fail)
}

func (f *Future[T]) abandon(p *Pool, cause error) {
	f.task = nil
	f.endUnrun(p, cause)
}
