// Package mural reloads saved drawings at start-up.
package mural

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
)

// Restore passes each file in dir to load.
func Restore(dir string, load func(io.Reader) error) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("list drawings: %w", err)
	}
	errs := make([]error, len(entries))
	var wg sync.WaitGroup
	var next atomic.Int64
	for range min(len(entries), 16) {
		wg.Go(func() {
			for {
				i := int(next.Add(1)) - 1
				if i >= len(entries) {
					return
				}
				errs[i] = restoreOne(dir, entries[i], load)
			}
		})
	}
	wg.Wait()
	slog.Info("restore ended", "files", len(entries))
	return errors.Join(errs...)
}

func restoreOne(dir string, e os.DirEntry, load func(io.Reader) error) error {
	if e.IsDir() {
		return nil
	}
	f, err := os.Open(filepath.Join(dir, e.Name()))
	if err != nil {
		return err
	}
	defer f.Close()
	return load(f)
}
