package labels

import (
	"sync"
)

type Writer struct {
	jobs    chan string
	pending sync.WaitGroup
}

func NewWriter(emit func(string)) *Writer {
	w := &Writer{jobs: make(chan string, 16)}
	for range 4 {
		go func() {
			for j := range w.jobs {
				emit(j)
				w.pending.Done()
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
}
