package labels

import (
	"context"
	"sync"
)

type Writer struct {
	jobs    chan string
	pending sync.WaitGroup
	cancel  context.CancelFunc
}

func NewWriter(emit func(string)) *Writer {
	w := &Writer{jobs: make(chan string, 16)}
	ctx, cancel := context.WithCancel(context.Background())
	w.cancel = cancel
	for range 4 {
		go func() {
			for {
				select {
				case <-ctx.Done():
					return
				case j := <-w.jobs:
					emit(j)
					w.pending.Done()
				}
			}
		}()
	}
	return w
}

func (w *Writer) Add(can string) {
	w.pending.Add(1)
	w.jobs <- can
}

func (w *Writer) Close() {
	w.pending.Wait()
	w.cancel()
}
