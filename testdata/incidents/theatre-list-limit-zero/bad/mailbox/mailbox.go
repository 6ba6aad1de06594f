// Package mailbox passes values between goroutines without blocking the sender.
package mailbox

import (
	"container/list"
	"errors"
	"sync"
)

// Errors of Put.
var (
	ErrFull   = errors.New("mailbox: full")
	ErrClosed = errors.New("mailbox: closed")
)

// Box is a first-in, first-out mailbox.
type Box[T any] struct {
	cond   *sync.Cond
	items  list.List
	limit  int
	closed bool
}

// New returns a Box for limit values, or any number if limit is 0.
func New[T any](limit int) *Box[T] {
	return &Box[T]{cond: sync.NewCond(new(sync.Mutex)), limit: limit}
}

// Put adds v.
func (b *Box[T]) Put(v T) error {
	b.cond.L.Lock()
	defer b.cond.L.Unlock()
	if b.closed {
		return ErrClosed
	}
	if b.limit > 0 && b.items.Len() >= b.limit {
		return ErrFull
	}
	b.items.PushBack(v) // fault: unboundedqueue
	b.cond.Signal()
	return nil
}

// Take waits for a value. It reports false once the Box is closed and empty.
func (b *Box[T]) Take() (v T, ok bool) {
	b.cond.L.Lock()
	defer b.cond.L.Unlock()
	for b.items.Len() == 0 {
		if b.closed {
			return v, false
		}
		b.cond.Wait()
	}
	return b.items.Remove(b.items.Front()).(T), true
}

// Close refuses further values.
func (b *Box[T]) Close() {
	b.cond.L.Lock()
	defer b.cond.L.Unlock()
	b.closed = true
	b.cond.Broadcast()
}
