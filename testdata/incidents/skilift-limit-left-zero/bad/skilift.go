// Package skilift reports lift pass scans to the resort's billing system.
package skilift

import (
	"context"
	"log/slog"
	"time"

	"example.com/incidents/skilift-limit-left-zero/bad/outbox"
)

// Scan is one pass at one gate.
type Scan struct {
	Pass, Gate string
	At         time.Time
}

// Billing charges for rides.
type Billing interface {
	Ride(ctx context.Context, s Scan) error
}

// Report forwards scans until the channel is closed, without holding up the gates.
func Report(ctx context.Context, scans <-chan Scan, billing Billing) {
	box := outbox.New(outbox.Options{Name: "rides"}, func(s Scan) error {
		ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
		defer cancel()
		return billing.Ride(ctx, s)
	})
	defer box.Close()
	for s := range scans {
		if !box.Put(s) {
			slog.Warn("ride not billed", "pass", s.Pass)
		}
	}
}
