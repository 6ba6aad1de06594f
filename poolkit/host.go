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

	during, after stay // of the detached tasks that run here, and that have returned
}

func (p *Pool) newHost(name string, values context.Context, completed *atomic.Uint64) *host {
	observed := p.config.MeasureTimes || p.config.BeforeTask != nil || p.config.AfterTask != nil
	h := &host{pool: p, name: name, values: values, completed: completed, observed: observed}
	h.during.host, h.after.host = h, h
	return h
}

// inner returns a host for tasks that run inside a task of h. It differs from h
// only in identity, which tells a lender from what it has lent its place to.
func (h *host) inner() *host {
	inner := h.pool.newHost(h.name, h.values, h.completed)
	inner.id, inner.labels = h.id, h.labels
	return inner
}

// describeTask is the String of a task's context. Without one, fmt would read the
// context's fields while another goroutine sets them.
func (h *host) describeTask() string { return "poolkit task on " + h.name }

// perform runs body as one task, and then ends ctx. If body returns an error,
// panics or calls Goexit, failed gets the error. Only Goexit goes on unwinding.
func (h *host) perform(ctx lender, queuedAt time.Duration, body func() error, failed func(error)) {
	if h.observed {
		h.observe(ctx, queuedAt, body, failed)
		return
	}
	a := h.begin(ctx)
	defer a.report(failed)
	a.end(body())
}

// observe is perform with hooks and timing, and ctx may be nil. Each step is
// deferred, so that it happens even if the one before it calls Goexit.
func (h *host) observe(ctx lender, queuedAt time.Duration, body func() error, failed func(error)) {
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
		a := h.begin(ctx)
		defer a.report(func(err error) {
			info.Err = err
			failed(err)
		})
		a.end(body())
	}()
	hook(p.config.BeforeTask)
}
