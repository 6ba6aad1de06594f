// Package carpark renews season tickets shortly before they run out.
package carpark

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// Bank takes the payment and returns the new end date.
type Bank interface {
	Renew(ctx context.Context, plate string) (time.Time, error)
}

type ticket struct {
	ends     time.Time
	renewing bool
}

// Office holds the season tickets of one car park.
type Office struct {
	bank Bank
	due  chan string

	mu      sync.Mutex
	tickets map[string]*ticket
}

// NewOffice returns an Office for the given plates and end dates.
func NewOffice(bank Bank, ends map[string]time.Time) *Office {
	o := &Office{bank: bank, due: make(chan string, 32), tickets: map[string]*ticket{}}
	for plate, t := range ends {
		o.tickets[plate] = &ticket{ends: t}
	}
	return o
}

// Run renews tickets until ctx ends.
func (o *Office) Run(ctx context.Context) {
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for plate := range o.due {
				o.renew(ctx, plate)
			}
		})
	}
	defer wg.Wait()
	defer close(o.due)

	tick := time.NewTicker(time.Minute)
	defer tick.Stop()
	for {
		select {
		case now := <-tick.C:
			o.sweep(now)
		case <-ctx.Done():
			return
		}
	}
}

func (o *Office) sweep(now time.Time) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for plate, t := range o.tickets {
		if !t.renewing && t.ends.Sub(now) < 24*time.Hour {
			t.renewing = true
			o.due <- plate // fault: pooldeadlock
		}
	}
}

func (o *Office) renew(ctx context.Context, plate string) {
	ends, err := o.bank.Renew(ctx, plate)
	o.mu.Lock()
	defer o.mu.Unlock()
	t := o.tickets[plate]
	t.renewing = false
	if err != nil {
		slog.Warn("ticket not renewed", "plate", plate, "err", err)
		return
	}
	t.ends = ends
}
