// Package fanout holds starts for each element, and the fixed counts that look like them.
package fanout

import (
	"io/fs"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
)

type Work func(string)

func Ranges(items []string, byName map[string]int, work Work) {
	var wg sync.WaitGroup
	for _, item := range items {
		wg.Go(func() { work(item) }) // want `fanout: one goroutine per element of items: waiting for wg afterwards joins them but does not limit them; use poolkit.ForEach`
	}
	for name := range maps.Keys(byName) {
		wg.Go(func() { work(name) }) // want `fanout: one goroutine per element of byName`
	}
	for i := len(items) - 1; i >= 0; i-- {
		wg.Go(func() { work(items[i]) }) // want `fanout: one goroutine per element of items`
	}
	wg.Wait()
}

func Counts(items []string, total, size int, work Work) {
	var wg sync.WaitGroup
	n := len(items)
	if n < 1 {
		n = 1
	}
	for range n {
		wg.Go(func() { work("") }) // want `fanout: one goroutine per element of items`
	}
	for range (total + size - 1) / size {
		wg.Go(func() { work("") }) // want `fanout: one goroutine per element of total`
	}
	for offset := 0; offset < total; offset += size {
		wg.Go(func() { work("") }) // want `fanout: one goroutine per element of total`
	}
	for chunk := range slices.Chunk(items, 100) {
		wg.Go(func() { work(chunk[0]) }) // want `fanout`
	}
	wg.Wait()
	crew(len(items), work)
}

func crew(hands int, work Work) {
	var wg sync.WaitGroup
	for range hands {
		wg.Go(func() { work("") }) // want `fanout: one goroutine per element of items`
	}
	wg.Wait()
}

func ThroughClosure(items []string, work Work) {
	start := func(item string) {
		go work(item) // want `fanout: one goroutine per element of items`
	}
	for _, item := range items {
		start(item)
	}
}

func ThroughHelper(items []string, work Work) {
	for _, item := range items {
		begin(item, work) // want `fanout: one goroutine per element of items \(begin, which starts it at fanout/fanout.go:\d+\)`
	}
}

func begin(item string, work Work) {
	go work(item) // want `rawgo`
}

func Walk(root string, work Work) error {
	return filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		go work(path) // want `fanout: one goroutine per file from filepath.WalkDir`
		return err
	})
}

func Keys(names <-chan string, work Work) {
	running := map[string]bool{}
	for name := range names {
		if running[name] {
			continue
		}
		running[name] = true
		go work(name) // want `fanout: .* is a limit for each key, and nothing limits the keys`
	}
}

func Fixed(items []string, workers int, work Work) {
	var wg sync.WaitGroup
	defer wg.Wait()
	for range workers {
		wg.Go(func() { work("") })
	}
	for i := 0; i < runtime.GOMAXPROCS(0)-1; i++ {
		wg.Go(func() { work("") })
	}
	for range min(len(items), workers) {
		wg.Go(func() { work("") })
	}
	for _, name := range []string{"read", "write"} {
		wg.Go(func() { work(name) })
	}
	var lanes [4]string
	for _, lane := range lanes {
		wg.Go(func() { work(lane) })
	}
	hands := make([]string, workers)
	for _, hand := range hands {
		wg.Go(func() { work(hand) })
	}
	share := (len(items) + workers - 1) / workers
	for from := 0; from < len(items); from += share {
		wg.Go(func() { work(items[from]) })
	}
	pair(work, "a", "b")
}

func pair(work Work, names ...string) {
	var wg sync.WaitGroup
	for _, name := range names {
		wg.Go(func() { work(name) })
	}
	wg.Wait()
}

func Capped(items []string, work Work) bool {
	if len(items) > 50 {
		return false
	}
	var wg sync.WaitGroup
	for _, item := range items {
		wg.Go(func() { work(item) })
	}
	wg.Wait()
	return true
}

func Batches(items []string, work Work) {
	var wg sync.WaitGroup
	for from := 0; from < len(items); from += 10 {
		for _, item := range items[from:min(from+10, len(items))] {
			wg.Go(func() { work(item) })
		}
		wg.Wait()
	}
	for i, item := range items {
		wg.Go(func() { work(item) })
		if i%10 == 9 {
			wg.Wait()
		}
	}
	wg.Wait()
}

func Vouched(listeners []string, work Work) {
	for _, listener := range listeners {
		//poolvet:bounded one for each configured address
		go work(listener)
	}
}

func Appended(a, b []string, work Work) {
	for _, item := range append(a, b...) {
		go work(item) // want `fanout`
	}
}
