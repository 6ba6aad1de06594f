// Package crew runs a function on a number of workers.
package crew

import "sync"

func Run(workers int, work func()) {
	var wg sync.WaitGroup
	for range workers {
		wg.Go(work)
	}
	wg.Wait()
}
