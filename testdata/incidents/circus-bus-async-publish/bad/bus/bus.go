// Package bus broadcasts events.
package bus

import (
	"sync"
)

// Bus has named subscribers.
type Bus[T any] struct {
	mu   sync.RWMutex
	subs map[string]chan T
}

// Subscribe returns the channel for name.
func (b *Bus[T]) Subscribe(name string) <-chan T {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.subs == nil {
		b.subs = map[string]chan T{}
	}
	b.subs[name] = make(chan T)
	return b.subs[name]
}

// Publish never waits for a subscriber.
func (b *Bus[T]) Publish(e T) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	for _, ch := range b.subs {
		go func() { ch <- e }() // fault: unboundedgo
	}
}
