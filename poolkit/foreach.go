package poolkit

import (
	"context"
	"iter"
)

// ForEach calls f for each item on the workers of p, and returns when no call
// is running. The first error or panic cancels the other calls, skips the items
// that have not started, and is returned; see [ContinueOnError]. If ctx ends or
// p is shut down before every item has started, that is the error.
//
// A batch waits for workers whatever the pool's policy is. It takes no room in
// the queue, may use up to MaxWorkers, and takes turns with other work.
// The first 4,096 items start in order, and any others in several runs at once.
//
// A task of p that starts a batch must pass on the context that it was given.
// The batch then also runs items in that task's place, so it cannot deadlock.
func ForEach[T any](ctx context.Context, p *Pool, items []T, f func(context.Context, T) error, opts ...BatchOption) error {
	if f == nil {
		return errNilTask
	}
	indexes := &indexes{count: len(items), call: func(ctx context.Context, i int) error { return f(ctx, items[i]) }}
	indexes.run(ctx, p, keepsGoing(opts))
	return indexes.result()
}

// Map is [ForEach] with results, which are in the order of the items. After an
// error they are nil, or with [ContinueOnError] whatever each call returned.
func Map[T, R any](ctx context.Context, p *Pool, items []T, f func(context.Context, T) (R, error), opts ...BatchOption) ([]R, error) {
	if f == nil {
		return nil, errNilTask
	}
	results := make([]R, len(items))
	indexes := &indexes{count: len(items), call: func(ctx context.Context, i int) (err error) {
		results[i], err = f(ctx, items[i])
		return err
	}}
	indexes.run(ctx, p, keepsGoing(opts))
	err := indexes.result()
	if err != nil && !keepsGoing(opts) {
		return nil, err
	}
	return results, err
}

// ForEachSeq is [ForEach] for an iterator, which it reads on the calling
// goroutine. Each item is a member of a [Group], so it reads ahead no further
// than the pool has room.
func ForEachSeq[T any](ctx context.Context, p *Pool, items iter.Seq[T], f func(context.Context, T) error, opts ...BatchOption) (err error) {
	if f == nil {
		return errNilTask
	}
	g := NewGroup(ctx, p, opts...)
	g.private = true
	defer func() { err = g.Wait() }() // also if the iterator panics
	for item := range items {
		if !g.add(func(ctx context.Context) error { return f(ctx, item) }) {
			break
		}
	}
	return nil
}
