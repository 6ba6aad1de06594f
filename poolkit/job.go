package poolkit

import (
	"context"
	"time"
)

// A job is what a queue holds and a worker takes.
type job struct {
	task     runnable
	ctx      context.Context // the submitter's
	queuedAt time.Duration   // see Pool.stamp
}

// A runnable gets either run and then settle, or abandon. None of them is
// called with the pool's lock held.
type runnable interface {
	run(h *host, j job)
	// settle tells whoever waits that the task is over. The worker is already
	// free for other tasks, so it must not block.
	settle()
	// abandon ends the task unrun, and counts it.
	abandon(p *Pool, cause error)
}

// A returnable is a task that nobody waits for, so it can run outside the pool.
type returnable interface {
	runOutside(ctx, submitter context.Context)
}

// A plainTask comes from Go.
type plainTask func()

func (t plainTask) run(h *host, j job) {
	h.perform(nil, j.queuedAt, func() error { t(); return nil }, h.pool.reportUncaught)
}

func (plainTask) settle()                           {}
func (plainTask) abandon(p *Pool, cause error)      { p.countUnrun(cause) }
func (t plainTask) runOutside(_, _ context.Context) { t() }

// A contextTask comes from Execute.
type contextTask func(context.Context)

func (t contextTask) run(h *host, j job) {
	ctx := new(boundContext).bind(binding{submitter: j.ctx, host: h, detached: true})
	h.perform(ctx, j.queuedAt, func() error { t(ctx); return nil }, h.pool.reportUncaught)
}

func (contextTask) settle()                      {}
func (contextTask) abandon(p *Pool, cause error) { p.countUnrun(cause) }

func (t contextTask) runOutside(ctx, submitter context.Context) {
	t(withFallbackValues{ctx, context.WithoutCancel(submitter)})
}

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
