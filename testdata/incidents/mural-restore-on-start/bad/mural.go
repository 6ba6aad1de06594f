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
)

// Restore passes each file in dir to load.
func Restore(dir string, load func(io.Reader) error) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("list drawings: %w", err)
	}
	errs := make([]error, len(entries))
	var wg sync.WaitGroup
	for i := 0; i < len(entries); i++ {
		wg.Add(1)
		go func() { // fault: unboundedgo
			defer wg.Done()
			errs[i] = restoreOne(dir, entries[i], load)
		}()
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
