package poolkit

import (
	"context"
	"sync"
	"sync/atomic"
)

// A promise is the part of a Future that does not depend on the result's type.
type promise struct {
	pool      atomic.Pointer[Pool] // the one that counts its cancellation
	bound     boundContext
	scheduled *entry // nil unless a scheduler made it
	err       error
	stage     atomic.Uint32

	mu      sync.Mutex
	done    chan struct{} // made on demand
	unwatch func() bool   // stops watching the submitter's context
}

// A promise is queued, then started or dropped by whoever wins, then completed.
const (
	queued uint32 = iota
	started
	dropped
	completed
)

func (f *promise) start(h *host) bool {
	if f.noticeCancellation() {
		return false
	}
	f.bound.on(h)
	return f.stage.CompareAndSwap(queued, started)
}

func (f *promise) movedTo(p *Pool) { f.pool.Store(p) }

func (f *promise) fail(err error) {
	f.err = err
	if f.scheduled != nil {
		f.scheduled.failed(err)
	}
}

func (f *promise) settle() {
	if f.stage.Load() == started {
		f.complete()
	}
}

// endUnrun completes the promise with cause, unless its task has started.
func (f *promise) endUnrun(p *Pool, cause error) bool {
	if !f.stage.CompareAndSwap(queued, dropped) {
		return false
	}
	defer f.complete()
	f.err = cause
	p.countUnrun(cause)
	if f.scheduled != nil && (cause == p.errRejected || cause == p.errDiscarded) {
		f.scheduled.refused(cause)
	}
	return true
}

func (f *promise) complete() {
	if f.scheduled != nil {
		f.scheduled.completeRun()
	} else {
		f.publish()
	}
}

func (f *promise) publish() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.unwatch != nil {
		f.unwatch()
	}
	if f.done != nil {
		close(f.done)
	}
	f.stage.Store(completed)
}

func (f *promise) cancel() {
	if !f.endUnrun(f.pool.Load(), context.Canceled) && f.stage.Load() == started {
		f.bound.ctx.wire().cancel(nil)
	}
}

// noticeCancellation reports whether the submitter's context has ended, and if
// so drops the task. Nothing watches that context unless someone waits.
func (f *promise) noticeCancellation() bool {
	err := f.bound.binding.submitter.Err()
	if err != nil {
		f.endUnrun(f.pool.Load(), err)
	}
	return err != nil
}

func (f *promise) doneChannel() <-chan struct{} {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.done == nil {
		f.done = make(chan struct{})
		if f.stage.Load() == completed {
			close(f.done)
		}
	}
	return f.done
}

// watchedDone is doneChannel for a waiter that does not watch the submitter's
// context itself.
func (f *promise) watchedDone() <-chan struct{} {
	if submitter := f.bound.binding.submitter; !f.noticeCancellation() && submitter.Done() != nil {
		f.mu.Lock()
		if f.unwatch == nil && f.stage.Load() == queued {
			f.unwatch = context.AfterFunc(submitter, func() { f.noticeCancellation() })
		}
		f.mu.Unlock()
	}
	return f.doneChannel()
}

// wait returns nil once the promise has completed, or the error of ctx.
func (f *promise) wait(ctx context.Context) error {
	if f.stage.Load() == completed {
		return nil
	}
	done, cancelled := f.doneChannel(), ctx.Done()
	if submitterDone := f.bound.binding.submitter.Done(); submitterDone != nil && submitterDone != cancelled {
		select {
		case <-done:
		case <-cancelled:
		case <-submitterDone:
			f.noticeCancellation()
		}
	}
	if cancelled == nil {
		<-done
		return nil
	}
	err := await(ctx, done)
	if err != nil {
		f.noticeCancellation()
	}
	return err
}
