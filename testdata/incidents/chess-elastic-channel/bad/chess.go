// Package chess relays moves to a spectator.
package chess

import (
	"fmt"
	"io"
	"log/slog"

	"example.com/incidents/chess-elastic-channel/bad/elastic"
)

// Relay copies moves to the spectator until there are no more.
func Relay(moves <-chan string, spectator io.Writer) {
	in, out := elastic.Pipe[string]()
	go func() {
		defer close(in)
		for m := range moves {
			in <- m
		}
	}()
	for m := range out {
		if _, err := fmt.Fprintln(spectator, m); err != nil {
			slog.Debug("spectator", "err", err)
		}
	}
}
