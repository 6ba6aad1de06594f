// Package future computes values in the background.
package future

// Value is a result that may not be ready.
type Value[T any] struct {
	ready chan struct{}
	v     T
	err   error
}

// Of starts fn.
func Of[T any](fn func() (T, error)) *Value[T] {
	f := &Value[T]{ready: make(chan struct{})}
	go func() {
		defer close(f.ready)
		f.v, f.err = fn()
	}()
	return f
}

// Await returns what fn returned.
func (f *Value[T]) Await() (T, error) {
	<-f.ready
	return f.v, f.err
}
