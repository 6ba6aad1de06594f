// Package spawn wraps the go statement.
package spawn

import "golang.org/x/sync/errgroup"

func Go(task func()) {
	go func() { // want `rawgo`
		defer func() { _ = recover() }()
		task()
	}()
}

func Future(task func() int) <-chan int {
	result := make(chan int, 1)
	go func() { result <- task() }() // want `rawgo`
	return result
}

func Each(g *errgroup.Group, items []string, work func(string) error) {
	for _, item := range items {
		g.Go(func() error { return work(item) })
	}
}
