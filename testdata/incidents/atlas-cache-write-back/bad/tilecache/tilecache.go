// Package tilecache keeps tiles in a remote store.
package tilecache

import (
	"context"
	"log/slog"
	"time"
)

// Store is the remote side.
type Store interface {
	Get(ctx context.Context, key string) ([]byte, error)
	Set(ctx context.Context, key string, value []byte) error
}

// Cache hides the store's failures and its write latency.
type Cache struct {
	store Store
}

// New returns a Cache over store.
func New(store Store) *Cache { return &Cache{store: store} }

// PutLater stores a tile without making the caller wait.
func (c *Cache) PutLater(key string, tile []byte) {
	go c.put(key, tile)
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
