// Package wrapped holds a finding that has no fix, in a task whose start has one.
package wrapped

import "sync"

func Wrapped(check func() error) {
	var wg sync.WaitGroup
	wg.Add(1)
	task := func() {
		if check() != nil {
			return
		}
		wg.Done()
		_ = check()
	}
	go task()
	wg.Wait()
}
