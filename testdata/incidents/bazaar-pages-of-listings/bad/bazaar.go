// Package bazaar removes the photos of expired adverts.
package bazaar

import (
	"log/slog"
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
	defer wg.Wait()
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
		wg.Add(len(keys))
		for _, key := range keys {
			go remove(key) // fault: fanout
		}
		if next == "" {
			return nil
		}
		after = next
	}
}
