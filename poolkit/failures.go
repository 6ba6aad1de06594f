package poolkit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
)

// A BatchOption adjusts a batch or a [Group].
type BatchOption struct{ keepGoing bool }

// ContinueOnError makes [ForEach], [ForEachSeq], [Map] and a [Group] run every
// item, and join the errors in the order of the items. [InvokeAll] and
// [InvokeAny] always go on after an error.
func ContinueOnError() BatchOption { return BatchOption{keepGoing: true} }

func keepsGoing(opts []BatchOption) bool { return slices.Contains(opts, ContinueOnError()) }

// failures are the errors of a batch's items: all of them, or just the first.
type failures struct {
	keepGoing bool
	mu        sync.Mutex
	list      []failure
}

type failure struct {
	index int
	err   error
}

// fail records the error of an item, and stops the batch unless it keeps going.
func (b *batch) fail(index int, err error) {
	err = b.explain(err)
	f := &b.failures
	f.mu.Lock()
	kept := f.keepGoing || len(f.list) == 0
	if kept {
		f.list = append(f.list, failure{index, err})
	}
	if !f.keepGoing {
		b.cancel(err)
	}
	f.mu.Unlock()

	if !kept {
		b.pool.reportUncaught(err)
	}
}

// explain adds the cause to the bare ctx.Err() that ShutdownNow brings about.
func (b *batch) explain(err error) error {
	if b.pool.stopping.Err() != nil && errors.Is(err, context.Canceled) && !errors.Is(err, ErrShutdown) {
		return fmt.Errorf("%w: %w", b.pool.errShutdown, err)
	}
	return err
}

// reportPanics is for a batch whose errors nobody will see.
func (b *batch) reportPanics() {
	b.failures.mu.Lock()
	list := slices.Clone(b.failures.list)
	b.failures.mu.Unlock()
	for _, failed := range list {
		b.pool.reportUncaught(failed.err)
	}
}

// interruption says why a finished batch left items unrun, if no error of an
// item explains it.
func (b *batch) interruption() error {
	if err := b.caller.Err(); err != nil {
		return b.explain(err)
	}
	if b.pool.State() != Running {
		return b.pool.errShutdown
	}
	return errAfterWait
}

// result is the error of a finished batch.
func (b *batch) result(leftUnrun bool) error {
	f := &b.failures
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.list) == 0 && leftUnrun {
		return b.interruption()
	}
	if len(f.list) == 1 && !f.keepGoing {
		return f.list[0].err
	}
	slices.SortFunc(f.list, func(a, b failure) int { return cmp.Compare(a.index, b.index) })
	var errs []error
	for _, failed := range f.list {
		errs = append(errs, failed.err)
	}
	if leftUnrun {
		errs = append(errs, b.interruption())
	}
	return errors.Join(errs...)
}
