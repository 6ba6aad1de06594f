package poolkit

import (
	"context"
	"errors"
	"fmt"
	"runtime/pprof"
	"slices"
	"sync"
	"time"
)

// SchedulerConfig describes a scheduler. Name and Capacity are required.
type SchedulerConfig struct {
	// Name identifies the scheduler in errors and logs.
	Name string

	// Capacity is the most series and delayed tasks that the scheduler holds,
	// from 1 to 1,000,000. Beyond it they are refused with [ErrRejected].
	Capacity int

	// OnError receives the error or [*PanicError] of each run of a series, and
	// [ErrRejected] or [ErrDiscarded] for each run or delayed task that a full
	// pool did not take. It may be called concurrently, and should be quick.
	// By default panics go to the pool's OnPanic, and the rest to its log.
	OnError func(error)
}

// A Scheduler runs delayed and periodic tasks on a pool, with one timer for all
// of them. It never waits for a full pool, whatever the pool's policy is.
type Scheduler struct {
	pool    *Pool
	config  SchedulerConfig
	labels  context.Context
	unwatch func() bool // stops watching for the pool's shutdown
	quiet   chan struct{}

	errFull, errClosed, errPoolClosed error

	mu       sync.Mutex
	agenda   agenda      // entries that wait for their time
	inPool   list[entry] // entries with a run in the pool
	live     int         // entries that have not ended
	slots    int         // entries that count towards the capacity
	timer    *time.Timer
	firing   bool  // whether fire is at work; it sets the timer when it is done
	closedBy error // nil while open
	isQuiet  bool  // whether quiet is closed: the scheduler is closed, and nothing of it runs
}

// NewScheduler returns a scheduler that runs its tasks on p. Shutting p down
// ends whatever is still pending with [ErrShutdown].
func NewScheduler(p *Pool, config SchedulerConfig) (*Scheduler, error) {
	err := config.validate()
	switch {
	case err != nil:
	case p == nil:
		err = errors.New("the pool is nil: make one with poolkit.New")
	case p.State() != Running:
		err = p.errShutdown
	}
	if err != nil {
		return nil, schedulerError(config.Name, err)
	}
	s := &Scheduler{
		pool:          p,
		config:        config,
		labels:        pprof.WithLabels(context.Background(), pprof.Labels(poolLabel, p.config.Name, workerLabel, config.Name)),
		quiet:         make(chan struct{}),
		errFull:       schedulerError(config.Name, ErrRejected),
		errClosed:     schedulerError(config.Name, fmt.Errorf("%w: %w", ErrShutdown, context.Canceled)),
		errPoolClosed: schedulerError(config.Name, p.errShutdown),
	}
	s.unwatch = context.AfterFunc(p.closing, func() { s.close(s.errPoolClosed, false) })
	return s, nil
}

// After runs task once, when delay has passed, with the context rules of
// [Submit]. If the pool is full then, the future ends with [ErrRejected].
func After[T any](ctx context.Context, s *Scheduler, delay time.Duration, task func(context.Context) (T, error)) (*Future[T], error) {
	if task == nil {
		return nil, errNilTask
	}
	delayed := new(struct { // one allocation, which Cancel fetches from memory once
		future Future[T]
		entry  entry
	})
	f, e := delayed.future.init(ctx, s.pool, task), &delayed.entry
	*e = entry{scheduler: s, ctx: ctx, run: f, promise: &f.promise}
	f.scheduled = e
	if err := s.add(e, delay); err != nil {
		return nil, err
	}
	return f, nil
}

// Pending returns how many series and delayed tasks count towards the capacity.
func (s *Scheduler) Pending() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.slots
}

// Close cancels what has not started and waits for what runs, and always returns
// nil. What it cancels ends with an error that is both [ErrShutdown] and
// [context.Canceled]. It leaves the pool running. A scheduled task or OnError
// must not call it.
func (s *Scheduler) Close() error {
	s.unwatch()
	s.close(s.errClosed, true)
	<-s.quiet
	return nil
}

// close ends every entry with cause. Runs that the pool has already accepted
// are dropped only if dropQueued is set.
func (s *Scheduler) close(cause error, dropQueued bool) {
	var unrun []*promise
	s.mu.Lock()
	if s.closedBy == nil {
		s.closedBy = cause
	}
	for _, e := range slices.AppendSeq(s.agenda.entries(), s.inPool.all()) {
		if e.promise != nil && (dropQueued || e.waiting()) {
			unrun = append(unrun, e.promise)
		}
		e.stop(cause)
	}
	s.unlock()
	for _, f := range unrun {
		f.endUnrun(s.pool, cause)
	}
}

func (s *Scheduler) add(e *entry, delay time.Duration) error {
	if err := e.ctx.Err(); err != nil {
		return err
	}
	e.due = later(s.pool.now(), max(0, delay))
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closedBy != nil:
		return s.closedBy
	case s.pool.State() != Running:
		return s.pool.errShutdown
	case s.slots == s.config.Capacity:
		return s.errFull
	}
	s.slots++
	e.holdsSlot = true
	s.live++
	s.plan(e)
	if e.ctx.Done() != nil {
		e.unwatch = context.AfterFunc(e.ctx, func() { e.cancel(e.ctx.Err()) })
	}
	return nil
}

// unlock releases Close if nothing is left, and then the lock.
func (s *Scheduler) unlock() {
	if s.closedBy != nil && s.live == 0 && !s.firing && !s.isQuiet {
		s.isQuiet = true
		close(s.quiet)
	}
	s.mu.Unlock()
}

func (s *Scheduler) report(err error) {
	p := s.pool
	var failure *PanicError
	switch {
	case s.config.OnError != nil:
		p.protect(s.config.Name, func() { s.config.OnError(schedulerError(s.config.Name, err)) }, p.reportPanic)
	case p.config.OnPanic != nil && errors.As(err, &failure):
		p.reportPanic(failure)
	default:
		p.logger().Error("poolkit: scheduled task failed", "scheduler", s.config.Name, "error", err)
	}
}
