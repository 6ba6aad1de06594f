package imports

import ( // beside the parenthesis
	// Above bytes.
	"bytes"
	"net/http/pprof" // takes the name
)

var _, _ = bytes.ToUpper, pprof.Index

func Group(jobs <-chan func()) {
	go work(jobs)
	for range 4 {
		go work(jobs)
	}
	go work(nil)
}
