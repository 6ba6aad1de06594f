// Package atlas verifies a directory of map tiles.
package atlas

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
)

// Verify returns the tiles under root that fail check.
func Verify(root string, check func([]byte) bool) ([]string, error) {
	var (
		wg     sync.WaitGroup
		mu     sync.Mutex
		broken []string
	)
	inspect := func(path string) {
		data, err := os.ReadFile(path)
		if err == nil && check(data) {
			return
		}
		mu.Lock()
		defer mu.Unlock()
		broken = append(broken, path)
	}
	paths := make(chan string)
	for range runtime.NumCPU() {
		wg.Go(func() {
			for path := range paths {
				inspect(path)
			}
		})
	}
	err := filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		paths <- path
		return nil
	})
	close(paths)
	wg.Wait()
	return broken, err
}
