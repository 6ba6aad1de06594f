package imports

import (
	ctx "context"

	kit "github.com/poolvet/poolvet/poolkit"
)

var _, _ = ctx.TODO, kit.FIFO

func Renamed(jobs <-chan func()) {
	go work(jobs)
	for range 4 {
		go work(jobs)
	}
	go work(nil)
}
