package poolkit

import (
	"context"
	"fmt"
	"math"
	"sync/atomic"
	"time"
)

// A Series is a task that a [Scheduler] runs again and again, one run at a time.
//
// A run that fails, panics or finds the pool full is reported to OnError, and
// the series goes on. It ends only with Cancel, the end of its context, the
// scheduler's Close, or the pool's shutdown.
type Series struct {
	entry     entry
	task      func(context.Context) error
	interval  time.Duration
	fixedRate bool
	done      chan struct{}
	cancelled atomic.Bool

	runs, failures, skipped atomic.Uint64
}

// SeriesStats counts what has become of the runs of a [Series].
type SeriesStats struct {
	Runs     uint64 // runs that started
	Failures uint64 // those that returned an error or panicked
	Skipped  uint64 // runs that fell due during an earlier run, or found the pool full
}

// AtFixedRate runs task after initial, and then at initial + k × period. A time
// that passes before the previous run has ended is skipped, so late runs never
// come in a burst. Each run's context follows the rules of [Submit].
func (s *Scheduler) AtFixedRate(ctx context.Context, initial, period time.Duration, task func(context.Context) error) (*Series, error) {
	return s.repeat(ctx, initial, &Series{task: task, interval: period, fixedRate: true})
}

// AtFixedDelay runs task after initial, and then delay after the end of each
// run. Each run's context follows the rules of [Submit].
func (s *Scheduler) AtFixedDelay(ctx context.Context, initial, delay time.Duration, task func(context.Context) error) (*Series, error) {
	return s.repeat(ctx, initial, &Series{task: task, interval: delay})
}

func (s *Scheduler) repeat(ctx context.Context, initial time.Duration, series *Series) (*Series, error) {
	if series.task == nil {
		return nil, errNilTask
	}
	if series.interval <= 0 {
		return nil, schedulerError(s.config.Name, fmt.Errorf("the time between runs is %v: write a positive duration", series.interval))
	}
	series.done = make(chan struct{})
	series.entry = entry{scheduler: s, ctx: ctx, series: series}
	if err := s.add(&series.entry, initial); err != nil {
		return nil, err
	}
	return series, nil
}

// Cancel ends the series, frees its place in the scheduler, and cancels the
// context of a run in progress. It does not wait, so a run may call it.
func (s *Series) Cancel() {
	s.cancelled.Store(true)
	s.entry.cancel(context.Canceled)
}

// Done returns a channel that is closed when the series has ended and its last
// run has returned.
func (s *Series) Done() <-chan struct{} { return s.done }

// Err returns nil until Done is closed, and then why the series ended:
// [context.Canceled], the error of its context, or [ErrShutdown].
func (s *Series) Err() error {
	select {
	case <-s.done:
		return s.entry.stoppedBy
	default:
		return nil
	}
}

// Stats returns the counts so far.
func (s *Series) Stats() SeriesStats {
	return SeriesStats{Failures: s.failures.Load(), Runs: s.runs.Load(), Skipped: s.skipped.Load()}
}

func (s *Series) runOnce(ctx context.Context) (struct{}, error) {
	s.runs.Add(1)
	return struct{}{}, s.task(ctx)
}

// nextDue returns the time of the run after the one that was due at last.
func (s *Series) nextDue(last, now time.Duration) time.Duration {
	if !s.fixedRate {
		return later(now, s.interval)
	}
	missed := max(0, now-last-1) / s.interval // a run that is due exactly now is not missed
	s.skipped.Add(uint64(missed))
	return later(last+missed*s.interval, s.interval)
}

// later adds a delay to a time, and stops at the end of time.
func later(t, delay time.Duration) time.Duration { return t + min(delay, math.MaxInt64-t) }
