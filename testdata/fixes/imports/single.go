package imports

import "strings" // beside the import

var _ = strings.ToUpper

func Single(jobs <-chan func()) {
	go work(jobs)
	for range 4 {
		go work(jobs)
	}
	go work(nil)
}
