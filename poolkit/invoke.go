package poolkit

import (
	"context"
	"errors"
	"slices"
	"sync"
)

// A Result is the outcome of one task of [InvokeAll].
type Result[T any] struct {
	Value T
	Err   error // the task's error, a *PanicError, or why it did not run
}

var errNoTasks = errors.New("poolkit: InvokeAny needs at least one task")

// InvokeAll runs every task as [ForEach] does, and returns their results in
// order. The errors of tasks are in the results. Its own error is nil unless
// some tasks did not run, because ctx ended or p was shut down.
func InvokeAll[T any](ctx context.Context, p *Pool, tasks []func(context.Context) (T, error), _ ...BatchOption) ([]Result[T], error) {
	if hasNil(tasks) {
		return nil, errNilTask
	}
	results := make([]Result[T], len(tasks))
	indexes := &indexes{count: len(tasks), call: func(ctx context.Context, i int) (err error) {
		results[i].Value, err = tasks[i](ctx)
		return err
	}}
	indexes.run(ctx, p, true)
	for _, failed := range indexes.batch.failures.list {
		results[failed.index].Err = failed.err
	}
	var err error
	if !indexes.exhausted() {
		err = indexes.batch.interruption()
		indexes.eachUnclaimed(func(i int) { results[i].Err = err })
	}
	return results, err
}

// InvokeAny runs tasks as [ForEach] does until one succeeds. It then cancels
// the rest, waits for those that are running, and returns that one's value. If
// none succeeds it returns their errors, joined.
func InvokeAny[T any](ctx context.Context, p *Pool, tasks []func(context.Context) (T, error), _ ...BatchOption) (T, error) {
	var winner T
	if len(tasks) == 0 {
		return winner, errNoTasks
	}
	if hasNil(tasks) {
		return winner, errNilTask
	}
	var first sync.Once
	won := false
	indexes := &indexes{count: len(tasks)}
	indexes.call = func(ctx context.Context, i int) error {
		value, err := tasks[i](ctx)
		if err == nil {
			first.Do(func() { winner, won = value, true })
			indexes.batch.cancel(nil)
		}
		return err
	}
	if indexes.run(ctx, p, true); !won {
		return winner, indexes.result()
	}
	indexes.batch.reportPanics()
	return winner, nil
}

func hasNil[T any](tasks []func(context.Context) (T, error)) bool {
	return slices.ContainsFunc(tasks, func(task func(context.Context) (T, error)) bool { return task == nil })
}
