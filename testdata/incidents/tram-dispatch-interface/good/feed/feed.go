// Package feed decodes the radio feed.
package feed

import (
	"encoding/json"
	"io"
)

// Report is a tram's place along its line.
type Report struct {
	Line  string
	Metre int
}

// Handler receives reports. It must return quickly.
type Handler interface {
	// Handle calls done when it has finished with r.
	Handle(r Report, done func())
}

// Reader passes reports to a Handler.
type Reader struct {
	dec     *json.Decoder
	handler Handler
	open    chan struct{}
}

// NewReader returns a Reader of src.
func NewReader(src io.Reader, h Handler) *Reader {
	return &Reader{dec: json.NewDecoder(src), handler: h, open: make(chan struct{}, 64)}
}

// Pump reads until the source fails.
func (r *Reader) Pump() error {
	for {
		var rep Report
		if err := r.dec.Decode(&rep); err != nil {
			return err
		}
		r.open <- struct{}{}
		r.handler.Handle(rep, func() { <-r.open })
	}
}
