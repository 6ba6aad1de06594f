package poolkit

import (
	"context"
	"sync/atomic"
	"time"
)

// A taskContext is the context of a future or a batch item. Most tasks never wait
// on theirs, so it registers with its parents only when one does.
type taskContext struct {
	*binding
	wired atomic.Pointer[wiring]
}

// A binding is what the contexts of successive batch items have in common.
type binding struct {
	submitter context.Context
	host      *host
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
	w := &wiring{unwatch: func() bool { return false }}
	w.ctx, w.cancel = context.WithCancelCause(context.Background())
	w.end()
	return w
}()

func (c *taskContext) wire() *wiring {
	if w := c.wired.Load(); w != nil {
		return w
	}
	w := new(wiring)
	stopping := c.host.pool.stopping
	w.ctx, w.cancel = context.WithCancelCause(c.submitter)
	w.unwatch = context.AfterFunc(stopping, func() { w.cancel(context.Cause(stopping)) })
	if !c.wired.CompareAndSwap(nil, w) {
		w.end()
	}
	return c.wired.Load()
}

func (c *taskContext) lend() *loan { return c.wire().loan.open(c.host) }

func (c *taskContext) end() {
	if !c.wired.CompareAndSwap(nil, neverWired) {
		c.wired.Load().end()
	}
}

func (w *wiring) end() {
	w.unwatch()
	w.cancel(nil)
	w.loan.recall()
}

// signal returns the standard context that ends when c does.
func (c *taskContext) signal() context.Context {
	stopping := c.host.pool.stopping
	w := c.wire()
	if stopping.Err() != nil { // sooner than the AfterFunc
		w.cancel(context.Cause(stopping))
	}
	return w.ctx
}

func (c *taskContext) Deadline() (time.Time, bool) { return c.submitter.Deadline() }

func (c *taskContext) Done() <-chan struct{} { return c.signal().Done() }

func (c *taskContext) Err() error {
	if c.wired.Load() == nil && c.submitter.Err() == nil && c.host.pool.stopping.Err() == nil {
		return nil
	}
	return c.signal().Err()
}

func (c *taskContext) Value(key any) any {
	if key, ok := key.(loanKey); ok && key.pool == c.host.pool {
		return c
	}
	// The only key that stopping answers is the one by which package context
	// finds the nearest cancellable ancestor.
	if c.host.pool.stopping.Value(key) != nil {
		return c.signal().Value(key)
	}
	return withFallbackValues{c.host.values, c.submitter}.Value(key)
}

func (c *taskContext) String() string { return c.host.describeTask() }

// withFallbackValues is a context that also has the values of another.
type withFallbackValues struct {
	context.Context
	fallback context.Context
}

func (c withFallbackValues) Value(key any) any {
	if value := c.Context.Value(key); value != nil {
		return value
	}
	return c.fallback.Value(key)
}
