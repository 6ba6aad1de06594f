// Package outbox delivers values in order, in the background.
package outbox

import (
	"log/slog"
	"sync"
)

// Options configures a Box.
type Options struct {
	Name  string
	Limit int // most values that may wait; 0 means no limit
}

// Box holds the values not yet delivered.
type Box[T any] struct {
	opts Options
	wake chan struct{}
	done chan struct{}

	mu    sync.Mutex
	items []T
}

// New starts a Box that passes each value to deliver.
func New[T any](opts Options, deliver func(T) error) *Box[T] {
	b := &Box[T]{opts: opts, wake: make(chan struct{}, 1), done: make(chan struct{})}
	go b.run(deliver)
	return b
}

// Put reports whether v was accepted. It never waits.
func (b *Box[T]) Put(v T) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.opts.Limit > 0 && len(b.items) >= b.opts.Limit {
		return false
	}
	b.items = append(b.items, v) // fault: unboundedqueue
	select {
	case b.wake <- struct{}{}:
	default:
	}
	return true
}

// Close delivers what is left. Put must not be called afterwards.
func (b *Box[T]) Close() {
	close(b.wake)
	<-b.done
}

func (b *Box[T]) run(deliver func(T) error) {
	defer close(b.done)
	for range b.wake {
		b.mu.Lock()
		batch := b.items
		b.items = nil
		b.mu.Unlock()
		for _, v := range batch {
			if err := deliver(v); err != nil {
				slog.Error("not delivered", "outbox", b.opts.Name, "err", err)
			}
		}
	}
}
