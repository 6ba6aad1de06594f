// Package tilecache keeps tiles in a remote store.
package tilecache

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// Store is the remote side.
type Store interface {
	Get(ctx context.Context, key string) ([]byte, error)
	Set(ctx context.Context, key string, value []byte) error
}

type write struct {
	key  string
	tile []byte
}

// Cache hides the store's failures and its write latency.
type Cache struct {
	store  Store
	writes chan write
	quit   chan struct{}
	wg     sync.WaitGroup
}

// New returns a Cache over store.
func New(store Store, writers, backlog int) *Cache {
	c := &Cache{store: store, writes: make(chan write, backlog), quit: make(chan struct{})}
	for range writers {
		c.wg.Go(c.drain)
	}
	return c
}

// Stop ends the writers.
func (c *Cache) Stop() {
	close(c.quit)
	c.wg.Wait()
}

// PutLater stores a tile without making the caller wait, if there is room.
func (c *Cache) PutLater(key string, tile []byte) {
	select {
	case c.writes <- write{key, tile}:
	default:
		slog.Debug("write-back dropped", "key", key)
	}
}

func (c *Cache) drain() {
	for {
		select {
		case w := <-c.writes:
			c.put(w.key, w.tile)
		case <-c.quit:
			return
		}
	}
}

// Get returns a stored tile.
func (c *Cache) Get(ctx context.Context, key string) ([]byte, bool) {
	tile, err := c.store.Get(ctx, key)
	return tile, err == nil
}

func (c *Cache) put(key string, tile []byte) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	if err := c.store.Set(ctx, key, tile); err != nil {
		slog.Warn("tile not cached", "key", key, "err", err)
	}
}
