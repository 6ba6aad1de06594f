// Package stadium pushes announcements to the fans' phones.
package stadium

import (
	"errors"
	"sync"
)

// Phone is a connected client.
type Phone interface {
	Push(text string) error
}

// Crowd is everyone connected.
type Crowd struct {
	mu     sync.RWMutex
	phones map[string]Phone
}

// Join adds a phone.
func (c *Crowd) Join(id string, p Phone) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.phones == nil {
		c.phones = map[string]Phone{}
	}
	c.phones[id] = p
}

// Announce pushes text to every phone.
func (c *Crowd) Announce(text string) (err error) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	results := make(chan error)
	pending := 0
	for _, p := range c.phones {
		if pending == 100 {
			err = errors.Join(err, <-results)
			pending--
		}
		pending++
		go func() { results <- p.Push(text) }()
	}
	for ; pending > 0; pending-- {
		err = errors.Join(err, <-results)
	}
	return err
}
