package gate

import (
	"errors"
	"os"
	"sync"
	"sync/atomic"
)

// An Index runs some of its jobs one at a time.
type Index struct {
	mu       sync.Mutex
	building bool
	closed   bool
	sweeping atomic.Bool
}

func (x *Index) Build(dir string) error {
	x.mu.Lock()
	if x.building {
		x.mu.Unlock()
		return errors.New("under way")
	}
	x.building = true
	x.mu.Unlock()
	defer func() {
		x.mu.Lock()
		x.building = false
		x.mu.Unlock()
	}()
	_, err := os.ReadDir(dir)
	return err
}

func (x *Index) Sweep(dir string) {
	if !x.sweeping.CompareAndSwap(false, true) {
		return
	}
	defer x.sweeping.Store(false)
	os.RemoveAll(dir)
}

func (x *Index) Add(file string) {
	x.mu.Lock()
	if x.closed {
		x.mu.Unlock()
		return
	}
	x.mu.Unlock()
	os.ReadFile(file)
}
