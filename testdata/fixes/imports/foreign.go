package imports

import _ "example.com/fixes/untouched"

func Foreign(jobs <-chan func()) {
	go work(jobs)
	for range 4 {
		go work(jobs)
	}
	go work(nil)
}
