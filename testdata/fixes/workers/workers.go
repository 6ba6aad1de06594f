// Package workers holds hand-written workers that get a label.
package workers

import "sync"

type Farm struct {
	jobs chan func()
	wg   sync.WaitGroup
}

func (f *Farm) work(id int) {
	for job := range f.jobs {
		job()
	}
}

func (f *Farm) Literal(n int) {
	for range n {
		go func() { // beside the brace
			// Above the loop.
			for job := range f.jobs {
				job()
			}
		}()
	}
}

func (f *Farm) Method(n int) {
	for i := 0; i < n; i++ {
		go f.work(i)
	}
}

func (f *Farm) Counted(n int) {
	id := 0
	for range n {
		go f.work(id)
		id++
	}
}

func (f *Farm) Group(n int) {
	for i := range n {
		f.wg.Go(func() { f.work(i) })
	}
}

func (f *Farm) Close() {
	close(f.jobs)
	f.wg.Wait()
}
