// Package radar logs the contacts that it sees.
package radar

import (
	"io"
	"log/slog"

	"example.com/incidents/radar-async-log-writer/good/spool"
)

// Log writes each contact to sink.
func Log(contacts <-chan string, sink io.Writer) {
	w := spool.New(sink)
	for c := range contacts {
		if _, err := w.Write([]byte(c + "\n")); err != nil {
			slog.Warn("contact not logged", "err", err)
		}
	}
}
