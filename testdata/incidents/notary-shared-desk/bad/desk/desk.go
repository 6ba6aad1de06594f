// Package desk runs calls on a fixed number of workers.
package desk

// Pool is a set of workers.
type Pool struct{ jobs chan func() }

// New starts n workers.
func New(n int) *Pool {
	p := &Pool{jobs: make(chan func())}
	for range n {
		go func() {
			for job := range p.jobs {
				job()
			}
		}()
	}
	return p
}

// Do runs f on a worker and returns its result.
func (p *Pool) Do(f func() error) error {
	done := make(chan error, 1)
	p.jobs <- func() { done <- f() }
	return <-done
}

// Close ends the workers.
func (p *Pool) Close() { close(p.jobs) }
