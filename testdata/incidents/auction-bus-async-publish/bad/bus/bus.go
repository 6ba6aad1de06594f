// Package bus passes events to listeners.
package bus

import (
	"slices"
	"sync"
)

// Topic is one kind of event.
type Topic[T any] struct {
	mu        sync.Mutex
	listeners []func(T)
}

// Listen adds a listener.
func (t *Topic[T]) Listen(f func(T)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.listeners = append(t.listeners, f)
}

// Publish gives event to every listener.
func (t *Topic[T]) Publish(event T) {
	t.mu.Lock()
	listeners := slices.Clone(t.listeners)
	t.mu.Unlock()
	for _, f := range listeners {
		go f(event) // fault: unboundedgo
	}
}
