package poolkit

import (
	"context"
	"errors"
	"time"
)

// An entry is a delayed task or a series in a scheduler. It is either waiting on
// the agenda or has one run in the pool, so a series never overlaps itself.
type entry struct {
	scheduler *Scheduler
	ctx       context.Context
	series    *Series // nil for a delayed task

	// Under the scheduler's lock.
	due       time.Duration
	arrival   uint64
	position  int         // on the agenda, or -1
	link      link[entry] // in Scheduler.inPool
	holdsSlot bool
	ended     bool
	run       runnable // a delayed task's future, until it is due
	promise   *promise // of the run that has not completed, if any
	unwatch   func() bool
	stoppedBy error // why there will be no further run
}

func (e *entry) waiting() bool { return e.position >= 0 }

// startRun returns the task for an entry that has just left the agenda. It needs
// the scheduler's lock.
func (e *entry) startRun() runnable {
	if e.series == nil {
		run := e.run
		e.run = nil
		e.freeSlot()
		return run
	}
	f := new(Future[struct{}]).init(e.ctx, e.scheduler.pool, e.series.runOnce)
	f.scheduled, e.promise = e, &f.promise
	return f
}

func (e *entry) freeSlot() {
	if e.holdsSlot {
		e.holdsSlot = false
		e.scheduler.slots--
	}
}

// stop prevents further runs, and removes the entry unless a run has yet to
// complete. It needs the scheduler's lock.
func (e *entry) stop(cause error) {
	s := e.scheduler
	if e.stoppedBy == nil {
		e.stoppedBy = cause
	}
	e.freeSlot()
	if e.waiting() {
		s.unplan(e)
	}
	if e.promise != nil || e.ended {
		return
	}
	e.ended = true
	s.live--
	if e.unwatch != nil {
		e.unwatch()
	}
	if e.series != nil {
		close(e.series.done)
	}
}

// cancel stops the entry, and drops its run or cancels that one's context.
func (e *entry) cancel(cause error) {
	s := e.scheduler
	s.mu.Lock()
	e.stop(cause)
	f := e.promise
	s.unlock()
	if f != nil && !f.noticeCancellation() {
		f.cancel()
	}
}

// failed is told the error of a run. A delayed task's is in its future.
func (e *entry) failed(err error) {
	if e.series == nil {
		return
	}
	var failure *PanicError
	if ended := e.interruption(); ended != nil && errors.Is(err, ended) && !errors.As(err, &failure) {
		return // it stopped because it was asked to
	}
	e.series.failures.Add(1)
	e.scheduler.report(err)
}

// interruption returns the error of the running task's context, if that ended
// for a reason other than the task's return.
func (e *entry) interruption() error {
	if err := e.ctx.Err(); err != nil {
		return err
	}
	if e.series.cancelled.Load() {
		return context.Canceled
	}
	return e.scheduler.pool.stopping.Err()
}

// refused is told that a full pool did not take a run, or dropped it.
func (e *entry) refused(cause error) {
	if e.series != nil {
		e.series.skipped.Add(1)
	}
	e.scheduler.report(cause)
}

// completeRun publishes the outcome of a run, whether or not it started, and
// plans the next. Both happen under one lock, so Close and Pending agree with
// the future.
func (e *entry) completeRun() {
	s := e.scheduler
	s.mu.Lock()
	defer s.unlock()
	e.promise.publish()
	e.promise, e.run = nil, nil
	s.inPool.remove(&e.link)
	switch {
	case e.series == nil || e.stoppedBy != nil:
		e.stop(e.stoppedBy)
	case e.ctx.Err() != nil:
		e.stop(e.ctx.Err())
	case s.pool.State() != Running:
		e.stop(s.pool.errShutdown)
	default:
		e.due = e.series.nextDue(e.due, s.pool.now())
		s.plan(e)
	}
}
