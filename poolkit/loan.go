package poolkit

import (
	"context"
	"sync"
	"sync/atomic"
)

// A loan lets a batch run items in the place of the task that waits for it.
// Nested batches therefore always progress, within the pool's limit.
type loan struct {
	recalled atomic.Bool
	once     sync.Once
	host     *host
	slot     chan struct{} // holds a token while nobody borrows; closed once recalled
}

// A lender is the context that a pool gives a task.
type lender interface {
	context.Context
	// lend returns the task's loan, or nil if the task has returned.
	lend() *loan
	// end is called when the task returns.
	end()
}

// loanKey finds the context of the nearest enclosing task of a pool.
type loanKey struct{ pool *Pool }

// loanFrom returns the loan of the task of p that ctx belongs to, or nil if
// there is none or it has returned.
func loanFrom(ctx context.Context, p *Pool) *loan {
	if task, ok := ctx.Value(loanKey{p}).(lender); ok {
		return task.lend()
	}
	return nil
}

// open returns the loan of a task on h, or nil if it is nil or recalled.
func (l *loan) open(h *host) *loan {
	if l == nil {
		return nil
	}
	l.once.Do(func() {
		l.host, l.slot = h, make(chan struct{}, 1)
		l.giveBack()
	})
	if l.recalled.Load() {
		return nil
	}
	return l
}

func (l *loan) giveBack() { l.slot <- struct{}{} }

// recall ends the loan. If the task has left a borrower behind, it waits for
// that one's current item, because the worker is not free until then.
func (l *loan) recall() {
	l.recalled.Store(true)
	l.once.Do(func() {})
	if l.slot != nil {
		<-l.slot
		close(l.slot)
	}
}
