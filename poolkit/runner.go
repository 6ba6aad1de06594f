package poolkit

import "runtime/pprof"

// A runner performs items of one batch on one host: a worker's own, or one that
// is borrowed.
type runner struct {
	batch  *batch
	host   *host
	enough func() bool // whether a borrower may stop; nil for a worker
	begun  bool        // whether goesOn has been asked before
}

// goesOn is asked before each item, and reports whether it may start. It also
// restores the labels that the last item may have changed.
func (r *runner) goesOn() bool {
	b, p, afterItem := r.batch, r.batch.pool, r.begun
	r.begun = true
	if r.enough != nil {
		return r.borrowerGoesOn(afterItem)
	}
	if afterItem {
		if p.workerWanted() {
			return false
		}
		pprof.SetGoroutineLabels(r.host.labels)
	}
	return p.State() == Running && !b.stopped()
}

// borrowerGoesOn holds after Shutdown too, since the lender is an accepted task.
func (r *runner) borrowerGoesOn(afterItem bool) bool {
	b := r.batch
	if afterItem && r.host.labels != nil {
		pprof.SetGoroutineLabels(b.caller)
	}
	return !r.enough() && !b.loan.recalled.Load() && b.pool.State() < Stop && !b.stopped()
}
