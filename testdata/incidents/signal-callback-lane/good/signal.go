// Package signal tells a listener about track signal changes, in order.
package signal

import (
	"bufio"
	"io"
	"log/slog"
	"strings"

	"example.com/incidents/signal-callback-lane/good/lane"
)

// Watch reads one change a line from r.
func Watch(r io.Reader, listener func(change string) error) error {
	l := lane.New()
	sc := bufio.NewScanner(r)
	for sc.Scan() {
		change := strings.TrimSpace(sc.Text())
		if change == "" {
			continue
		}
		l.Post(func() {
			if err := listener(change); err != nil {
				slog.Warn("listener failed", "change", change, "err", err)
			}
		})
	}
	return sc.Err()
}
