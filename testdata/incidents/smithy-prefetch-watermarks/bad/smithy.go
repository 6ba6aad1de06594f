package smithy

import (
	"context"
	"time"
)

func Dispatch(ctx context.Context, fetch func() (string, bool), forge func(string)) {
	out := make(chan string)
	defer close(out)
	for range 4 {
		go func() {
			for j := range out {
				forge(j)
			}
		}()
	}
	t := time.NewTicker(time.Millisecond)
	defer t.Stop()
	var ready []string
	for {
		var to chan string
		var next string
		if len(ready) > 0 {
			to, next = out, ready[0]
		}
		select {
		case <-t.C:
			if j, ok := fetch(); ok {
				ready = append(ready, j) // fault: unboundedqueue
			}
		case to <- next:
			ready = ready[1:]
		case <-ctx.Done():
			return
		}
	}
}
