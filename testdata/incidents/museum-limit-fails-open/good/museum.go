// Package museum renders previews of scanned exhibits.
package museum

import (
	"context"
	"log/slog"
	"time"
)

// Scan is a queued image.
type Scan struct {
	ID     string
	Reject func()
}

// Render handles scans until the channel is closed or ctx ends.
func Render(ctx context.Context, scans <-chan Scan, draw func(string) error) error {
	slots := make(chan struct{}, 6)
	for s := range scans {
		select {
		case slots <- struct{}{}:
		case <-time.After(50 * time.Millisecond):
			slog.Warn("renderers busy", "scan", s.ID)
			s.Reject()
			continue
		case <-ctx.Done():
			return ctx.Err()
		}
		go func() {
			defer func() { <-slots }()
			if err := draw(s.ID); err != nil {
				slog.Error("no preview", "scan", s.ID, "err", err)
				s.Reject()
			}
		}()
	}
	return nil
}
