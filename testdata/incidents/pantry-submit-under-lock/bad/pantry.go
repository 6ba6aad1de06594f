package pantry

import (
	"sync"

	"github.com/panjf2000/ants/v2"
)

type Cache struct {
	mu      sync.Mutex
	stock   map[string]int
	workers *ants.Pool
	count   func(string) int
}

func New(count func(string) int) (*Cache, error) {
	p, err := ants.NewPool(8)
	if err != nil {
		return nil, err
	}
	return &Cache{stock: map[string]int{}, workers: p, count: count}, nil
}

func (c *Cache) Sweep() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for item := range c.stock {
		err := c.workers.Submit(func() { c.Refresh(item) }) // fault: pooldeadlock
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Cache) Refresh(item string) {
	n := c.count(item)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stock[item] = n
}

func (c *Cache) Close() { c.workers.Release() }
