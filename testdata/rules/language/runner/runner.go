// Package runner lends its goroutines and tokens through generic methods.
package runner

type Runner struct{ slots chan struct{} }

func (r *Runner) Spawn[T any](item T, work func(T)) {
	go work(item) // want `rawgo`
}

func (r *Runner) Limited[T any](item T, work func(T)) {
	r.slots <- struct{}{}
	go func() {
		defer func() { <-r.slots }()
		work(item)
	}()
}

func (r *Runner) Each[T any](items <-chan T, visit func(T)) {
	for item := range items {
		visit(item)
	}
}

type Stream[T any] struct{ Items chan T }

func (s Stream[T]) Tap[U any](to func(T) U) {
	go to(<-s.Items) // want `rawgo`
}
