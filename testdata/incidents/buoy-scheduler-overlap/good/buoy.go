// Package buoy polls a wave buoy over a slow link.
package buoy

import (
	"context"
	"time"

	"example.com/incidents/buoy-scheduler-overlap/good/every"
)

type poll struct {
	read func() (float64, error)
	save func(height float64)
}

func (p poll) Run() {
	if height, err := p.read(); err == nil {
		p.save(height)
	}
}

// Monitor saves the wave height until ctx ends.
func Monitor(ctx context.Context, read func() (float64, error), save func(float64)) {
	every.Repeat(ctx, 2*time.Second, poll{read, save})
}
