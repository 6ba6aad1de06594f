// Package bazaar removes the photos of expired adverts.
package bazaar

import (
	"log/slog"
	"slices"
	"sync"
)

// Bucket is an object store.
type Bucket interface {
	List(after string) (keys []string, next string, err error)
	Delete(key string) error
}

// Purge deletes everything in b.
func Purge(b Bucket) error {
	var wg sync.WaitGroup
	remove := func(key string) {
		defer wg.Done()
		if err := b.Delete(key); err != nil {
			slog.Warn("photo kept", "key", key, "err", err)
		}
	}
	for after := ""; ; {
		keys, next, err := b.List(after)
		if err != nil {
			return err
		}
		for some := range slices.Chunk(keys, 32) {
			wg.Add(len(some))
			for _, key := range some {
				go remove(key)
			}
			wg.Wait()
		}
		if next == "" {
			return nil
		}
		after = next
	}
}
