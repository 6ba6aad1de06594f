// Package dones holds a Done that becomes deferred, alone and beside another fix.
package dones

import "sync"

func Fixed(check func(int) error) {
	var wg sync.WaitGroup
	for i := range 4 {
		wg.Add(1)
		go func() {
			if check(i) != nil {
				return
			}
			wg.Done()
		}()
	}
	wg.Wait()
}

func Lone(check func() error) {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		if check() != nil {
			return
		}
		wg.Done()
	}()
	wg.Wait()
}

func Workers(wg *sync.WaitGroup, jobs <-chan func() error) {
	for range 4 {
		wg.Add(1)
		go func() {
			for job := range jobs {
				if job() != nil {
					return
				}
			}
			wg.Done()
		}()
	}
}
