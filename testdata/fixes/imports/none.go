// Package imports holds each layout of imports, with fixes that need different ones.
package imports // beside the clause

func work(jobs <-chan func()) {
	for job := range jobs {
		job()
	}
}

func None(jobs <-chan func()) {
	go work(jobs)
	for range 4 {
		go work(jobs)
	}
	go work(nil)
}
