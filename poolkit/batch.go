package poolkit

import (
	"context"
	"sync/atomic"
	"time"
)

// A batch runs the items of a source on a pool. It takes no place in the queue:
// the pool lists it, and gives it workers that claim item after item until
// something else needs them.
type batch struct {
	pool     *Pool
	items    source
	caller   context.Context
	ctx      context.Context // the parent of the items' contexts
	cancel   context.CancelCauseFunc
	loan     *loan // nil unless the caller is a task of the pool
	queuedAt time.Duration
	link     link[batch] // the pool's, under its lock

	starting atomic.Int64 // workers that are on their way, and will each claim an item
	running  atomic.Int64 // workers and borrowers that may be running an item, or are on their way
	halted   atomic.Bool  // whether a shutdown has stopped it
	changed  atomic.Pointer[chan struct{}]
	failures failures
}

// A source holds the items of a batch. Its methods are safe for concurrent use.
type source interface {
	// unclaimed is the number of items that runItems can still claim.
	unclaimed() int
	// exhausted reports whether nothing is left but what is running.
	exhausted() bool
	// runItems claims and performs items while there are any and r goes on.
	runItems(r runner)
}

func newBatch(ctx context.Context, p *Pool, items source, keepGoing bool) *batch {
	b := &batch{pool: p, items: items, caller: ctx, loan: loanFrom(ctx, p), queuedAt: p.stamp()}
	b.ctx, b.cancel = context.WithCancelCause(ctx)
	b.failures.keepGoing = keepGoing
	return b
}

// enlist asks the pool for workers.
func (b *batch) enlist() {
	p := b.pool
	p.mu.Lock()
	defer p.unlock()
	if p.State() == Running && !b.link.listed() {
		p.batches.pushBack(&b.link, b)
	}
}

// wantsWorker is called with the pool's lock held. A worker leaves starting
// before it claims, so reading in this order never misses a need.
func (b *batch) wantsWorker() bool {
	return int64(b.items.unclaimed()) > b.starting.Load() && !b.stopped()
}

func (b *batch) expectWorker() {
	b.starting.Add(1)
	b.running.Add(1)
}

func (b *batch) stopped() bool { return b.halted.Load() || b.ctx.Err() != nil }

func (b *batch) run(h *host, _ job) {
	b.starting.Add(-1)
	b.items.runItems(runner{batch: b, host: h})
}

func (b *batch) settle() {
	if b.running.Add(-1) == 0 && (b.items.exhausted() || b.stopped()) {
		b.notify()
	}
}

// abandon is never called, because a batch is never queued.
func (*batch) abandon(*Pool, error) {}

// runBorrowed runs items on the calling goroutine, which holds the loan's slot.
func (b *batch) runBorrowed(enough func() bool) {
	b.running.Add(1)
	defer b.settle()
	defer b.loan.giveBack()
	h := b.loan.host
	if b.pool.hasGroups.Load() {
		h = h.inner()
		defer b.pool.seat(callerID(), h)()
	}
	exiting := true
	defer func() {
		if exiting { // an item's Goexit ends the caller, who will never see the batch's result
			b.reportPanics()
		}
	}()
	b.items.runItems(runner{batch: b, host: h, enough: enough})
	exiting = false
}

// helpUntil waits until enough holds or the batch has stopped, and meanwhile
// runs items whenever it can borrow a slot.
func (b *batch) helpUntil(enough func() bool) {
	for {
		changed := b.watch()
		if enough() || b.stopped() {
			return
		}
		var slot, closing <-chan struct{}
		if b.items.unclaimed() > 0 {
			closing = b.pool.closing.Done()
			if b.loan != nil && !b.loan.recalled.Load() {
				slot, closing = b.loan.slot, b.pool.stopping.Done()
			}
		}
		select {
		case _, lent := <-slot:
			if lent {
				b.runBorrowed(enough)
			}
		case <-closing:
			b.halted.Store(true)
			b.notify()
		case <-changed:
		case <-b.ctx.Done():
		}
	}
}

// finish returns when no item runs and none will start, even if an item on the
// calling goroutine calls Goexit.
func (b *batch) finish() {
	defer func() {
		if !b.items.exhausted() && !b.stopped() {
			b.cancel(nil)
		}
		for changed := b.watch(); b.running.Load() > 0; changed = b.watch() {
			<-changed
		}
		b.pool.mu.Lock()
		b.pool.batches.remove(&b.link)
		b.pool.unlock()
		b.cancel(nil)
	}()
	b.helpUntil(b.items.exhausted)
}

// watch returns a channel that the next notify closes.
func (b *batch) watch() <-chan struct{} {
	for {
		if changed := b.changed.Load(); changed != nil {
			return *changed
		}
		changed := make(chan struct{})
		b.changed.CompareAndSwap(nil, &changed)
	}
}

func (b *batch) notify() {
	if changed := b.changed.Load(); changed != nil && b.changed.CompareAndSwap(changed, nil) {
		close(*changed)
	}
}
