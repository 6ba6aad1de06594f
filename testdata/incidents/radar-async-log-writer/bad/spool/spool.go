// Package spool writes in the background.
package spool

import (
	"bytes"
	"io"
	"sync"
)

// Writer passes lines on to a sink.
type Writer struct {
	mu    sync.Mutex
	lines [][]byte
	wake  chan struct{}
}

// New returns a Writer in front of sink.
func New(sink io.Writer) *Writer {
	w := &Writer{wake: make(chan struct{}, 1)}
	go w.copyTo(sink)
	return w
}

func (w *Writer) Write(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lines = append(w.lines, bytes.Clone(p)) // fault: unboundedqueue
	select {
	case w.wake <- struct{}{}:
	default:
	}
	return len(p), nil
}

func (w *Writer) copyTo(sink io.Writer) {
	for range w.wake {
		w.mu.Lock()
		lines := w.lines
		w.lines = nil
		w.mu.Unlock()
		for _, line := range lines {
			_, _ = sink.Write(line)
		}
	}
}
