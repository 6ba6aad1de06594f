package poolkit

import (
	"context"
	"sync/atomic"
	"time"
)

// A host is where a task runs: a worker, or the submitter's own goroutine.
type host struct {
	pool      *Pool
	id        int
	name      string
	values    context.Context // what the host adds to a task's context
	labels    *labelCache     // nil on the submitter's goroutine
	completed *atomic.Uint64
	observed  bool // whether tasks need hooks or timing
}

func (p *Pool) newHost(name string, values context.Context, completed *atomic.Uint64) *host {
	observed := p.config.MeasureTimes || p.config.BeforeTask != nil || p.config.AfterTask != nil
	return &host{pool: p, name: name, values: values, completed: completed, observed: observed}
}

// perform runs body as one task, and then ends ctx, which may be nil. If body
// returns an error, panics or calls Goexit, failed gets the error. Only Goexit
// goes on unwinding.
func (h *host) perform(ctx *taskContext, queuedAt time.Duration, body func() error, failed func(error)) {
	if h.observed {
		h.observe(ctx, queuedAt, body, failed)
	} else {
		h.call(ctx, body, failed)
	}
}

func (h *host) call(ctx *taskContext, body func() error, failed func(error)) {
	var err error
	returned := false
	defer func() {
		if !returned {
			err = h.pool.capture(h.name, recover())
		}
		if ctx != nil {
			ctx.end()
		}
		h.completed.Add(1)
		if err != nil {
			failed(err)
		}
	}()
	err = body()
	returned = true
}

// observe is call with hooks and timing. Each step is deferred, so that it
// happens even if the one before it calls Goexit.
func (h *host) observe(ctx *taskContext, queuedAt time.Duration, body func() error, failed func(error)) {
	p := h.pool
	info := TaskInfo{Pool: p.config.Name, Worker: h.name, Waited: p.stamp() - queuedAt}
	hook := func(f func(context.Context, TaskInfo)) {
		if f == nil {
			return
		}
		hookCtx := h.values
		if ctx != nil {
			hookCtx = ctx
		}
		p.protect(h.name, func() { f(hookCtx, info) }, p.reportPanic)
	}
	defer func() {
		started := p.stamp()
		defer func() {
			info.Ran = p.stamp() - started
			if p.times != nil {
				p.times.waited.add(info.Waited)
				p.times.ran.add(info.Ran)
			}
			hook(p.config.AfterTask)
		}()
		h.call(ctx, body, func(err error) {
			info.Err = err
			failed(err)
		})
	}()
	hook(p.config.BeforeTask)
}
