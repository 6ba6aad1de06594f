package poolkit

import (
	"context"
	"sync/atomic"
	"time"
)

// A detachedTask comes from Execute, and is also the context that its function
// gets: one with the submitter's values, which ends only with ShutdownNow.
//
// It is kept to four words, because moving it to the worker's core is most of
// what Execute costs.
type detachedTask struct {
	submitter context.Context
	task      func(context.Context)
	stay      atomic.Pointer[stay] // nil until it starts
}

// A stay says where a detached task runs or ran. Only a task that lends its place
// has one of its own: the others share their host's two.
type stay struct {
	host *host
	loan *loan
}

func (t *detachedTask) host() *host { return t.stay.Load().host }

func (t *detachedTask) run(h *host, j job) {
	task := t.task
	t.task = nil // the context may be kept for longer
	t.stay.Store(&h.during)
	h.perform(t, j.queuedAt, func() error { task(t); return nil }, h.pool.reportUncaught)
}

func (*detachedTask) settle()                      {}
func (*detachedTask) abandon(p *Pool, cause error) { p.countUnrun(cause) }

func (t *detachedTask) runOutside(ctx context.Context) {
	t.task(withFallbackValues{ctx, context.WithoutCancel(t.submitter)})
}

func (t *detachedTask) lend() *loan {
	h := t.host()
	if t.stay.Load() == &h.during {
		t.stay.CompareAndSwap(&h.during, &stay{h, new(loan)})
	}
	return t.stay.Load().loan.open(h)
}

func (t *detachedTask) end() {
	if loan := t.stay.Swap(&t.host().after).loan; loan != nil {
		loan.recall()
	}
}

func (t *detachedTask) Deadline() (time.Time, bool) { return time.Time{}, false }
func (t *detachedTask) Done() <-chan struct{}       { return t.host().pool.stopping.Done() }
func (t *detachedTask) Err() error                  { return t.host().pool.stopping.Err() }
func (t *detachedTask) String() string              { return t.host().describeTask() }

func (t *detachedTask) Value(key any) any {
	h := t.host()
	if key, ok := key.(loanKey); ok {
		if key.pool != h.pool {
			return nil // the submitter is not waiting, so it still uses its place
		}
		return t
	}
	if cancellable := h.pool.stopping.Value(key); cancellable != nil {
		return cancellable
	}
	return withFallbackValues{h.values, t.submitter}.Value(key)
}

// withoutTaskOf returns ctx less any earlier Execute task of p that it descends
// from directly, and whether there was one. A new task of p hides that one's
// values anyway, and work that resubmits itself would otherwise grow a chain.
func withoutTaskOf(p *Pool, ctx context.Context) (context.Context, bool) {
	outer, ok := ctx.(*detachedTask)
	if !ok {
		return ctx, false
	}
	h := outer.host()
	if h.pool == p {
		return outer.submitter, true
	}
	rest, found := withoutTaskOf(p, outer.submitter)
	if !found {
		return ctx, false
	}
	shortened := &detachedTask{submitter: rest}
	shortened.stay.Store(&h.after)
	return shortened, true
}
