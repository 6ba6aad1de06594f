package pooldeadlock

import "github.com/panjf2000/ants"

// In ants v1, fields of the pool say what it does when it is full.

func RefusesByField(urls []string) {
	p, _ := ants.NewPool(4)
	defer p.Release()
	p.Nonblocking = true
	for _, url := range urls {
		p.Submit(func() { // want `lostreject`
			if p.Submit(func() { links(url) }) != nil {
				links(url)
			}
		})
	}
}

func BlocksByField(urls []string) {
	p, _ := ants.NewPool(4)
	defer p.Release()
	p.Nonblocking, p.MaxBlockingTasks = false, 0
	for _, url := range urls {
		p.Submit(func() {
			p.Submit(func() { links(url) }) // want `pooldeadlock`
		})
	}
}

func ConfiguredByField(urls []string, waiters int32) {
	p, _ := ants.NewPool(4)
	defer p.Release()
	p.MaxBlockingTasks = waiters
	for _, url := range urls {
		p.Submit(func() {
			p.Submit(func() { links(url) })
		})
	}
}
