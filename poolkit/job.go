package poolkit

import (
	"context"
	"time"
)

// A job is what a queue holds and a worker takes. At three words it travels in
// registers, and two ring slots fill a cache line.
type job struct {
	task     runnable
	queuedAt time.Duration // see Pool.stamp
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
	runOutside(ctx context.Context)
}

// A plainTask comes from Go.
type plainTask func()

// run is host.perform with no closure, which would add a sixth to an empty task.
func (t plainTask) run(h *host, j job) {
	if h.observed {
		h.observe(nil, j.queuedAt, func() error { t(); return nil }, h.pool.reportUncaught)
		return
	}
	a := h.begin(nil)
	defer a.report(h.pool.reportUncaught)
	t()
	a.record(nil)
}

func (plainTask) settle()                      {}
func (plainTask) abandon(p *Pool, cause error) { p.countUnrun(cause) }
func (t plainTask) runOutside(context.Context) { t() }
