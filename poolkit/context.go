package poolkit

import (
	"context"
	"sync/atomic"
	"time"
)

// A taskContext is the context of one task. Most tasks never wait on theirs, so
// it registers with its parents only when one does.
type taskContext struct {
	*binding
	wired atomic.Pointer[wiring]
}

// A binding is what the contexts of successive batch items have in common.
type binding struct {
	submitter context.Context
	host      *host
	detached  bool // whether the submitter gives values only, and the context outlives the task
}

// A boundContext is a taskContext with a binding of its own, in one allocation.
type boundContext struct {
	ctx     taskContext
	binding binding
}

// on returns the context, for a task that is about to run on h.
func (c *boundContext) on(h *host) *taskContext {
	c.binding.host = h
	c.ctx.binding = &c.binding
	return &c.ctx
}

// wiring is the part of a taskContext that is made on demand.
type wiring struct {
	ctx     context.Context
	cancel  context.CancelCauseFunc
	unwatch func() bool
	loan    loan
}

// neverWired stands in for the wiring of a task that returned without any.
var neverWired = func() *wiring {
	w := new(wiring)
	w.ctx, w.cancel = context.WithCancelCause(context.Background())
	w.end()
	return w
}()

func (c *taskContext) wire() *wiring {
	if w := c.wired.Load(); w != nil {
		return w
	}
	w := new(wiring)
	if !c.detached {
		stopping := c.host.pool.stopping
		w.ctx, w.cancel = context.WithCancelCause(c.submitter)
		w.unwatch = context.AfterFunc(stopping, func() { w.cancel(context.Cause(stopping)) })
	}
	if !c.wired.CompareAndSwap(nil, w) {
		w.end()
	}
	return c.wired.Load()
}

// end is called when the task returns.
func (c *taskContext) end() {
	if !c.wired.CompareAndSwap(nil, neverWired) {
		c.wired.Load().end()
	}
}

func (w *wiring) end() {
	if w.unwatch != nil {
		w.unwatch()
	}
	if w.cancel != nil {
		w.cancel(nil)
	}
	w.loan.recall()
}

// signal returns the standard context that ends when c does.
func (c *taskContext) signal() context.Context {
	stopping := c.host.pool.stopping
	if c.detached {
		return stopping
	}
	w := c.wire()
	if stopping.Err() != nil { // sooner than the AfterFunc
		w.cancel(context.Cause(stopping))
	}
	return w.ctx
}

func (c *taskContext) Deadline() (time.Time, bool) {
	if c.detached {
		return time.Time{}, false
	}
	return c.submitter.Deadline()
}

func (c *taskContext) Done() <-chan struct{} { return c.signal().Done() }

func (c *taskContext) Err() error {
	if !c.detached && c.wired.Load() == nil && c.submitter.Err() == nil && c.host.pool.stopping.Err() == nil {
		return nil
	}
	return c.signal().Err()
}

func (c *taskContext) Value(key any) any {
	if key, ok := key.(loanKey); ok {
		switch {
		case key.pool == c.host.pool:
			return c
		case c.detached: // the submitter is not waiting, so it still uses its slot
			return nil
		}
	}
	// The only key that stopping answers is the one by which package context
	// finds the nearest cancellable ancestor.
	if c.host.pool.stopping.Value(key) != nil {
		return c.signal().Value(key)
	}
	if value := c.host.values.Value(key); value != nil {
		return value
	}
	return c.submitter.Value(key)
}

// String keeps fmt from reading the fields while another goroutine sets them.
func (c *taskContext) String() string { return "poolkit task on " + c.host.name }
