// Package atlas verifies the map tiles under a directory.
package atlas

import (
	"context"
	"io/fs"
	"log/slog"
	"path/filepath"
	"sync"
)

// Verify checks every tile under root and logs the damaged ones.
func Verify(ctx context.Context, root string, check func(string) error) error {
	var wg sync.WaitGroup
	defer wg.Wait()
	one := func(path string) {
		if err := check(path); err != nil {
			slog.Warn("damaged tile", "path", path, "err", err)
		}
	}
	return filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		wg.Add(1)
		go func() { // fault: unboundedgo
			defer wg.Done()
			one(path)
		}()
		return ctx.Err()
	})
}
