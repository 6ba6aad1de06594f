// Package greenhouse opens the roof vents when it gets too warm.
package greenhouse

import (
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"time"
)

type settings struct {
	MaxCelsius float64 `json:"max_celsius"`
	Seconds    int     `json:"seconds"`
}

// Controller drives the vents.
type Controller struct {
	File    string
	Celsius func(context.Context) (float64, error)
	Vent    func(ctx context.Context, open bool) error

	cancel context.CancelFunc
	done   chan struct{}
}

// Run applies File, and applies it again on each signal.
func (c *Controller) Run(ctx context.Context, reload <-chan os.Signal) error {
	if err := c.apply(ctx); err != nil {
		return err
	}
	for {
		select {
		case <-reload:
			if err := c.apply(ctx); err != nil {
				slog.Error("settings kept", "err", err)
			}
		case <-ctx.Done():
			return nil
		}
	}
}

func (c *Controller) apply(ctx context.Context) error {
	text, err := os.ReadFile(c.File)
	if err != nil {
		return err
	}
	var s settings
	if err := json.Unmarshal(text, &s); err != nil {
		return err
	}
	if c.cancel != nil {
		c.cancel()
		<-c.done
	}
	ctx, c.cancel = context.WithCancel(ctx)
	done := make(chan struct{})
	c.done = done
	go func() {
		defer close(done)
		c.regulate(ctx, s)
	}()
	return nil
}

func (c *Controller) regulate(ctx context.Context, s settings) {
	t := time.NewTicker(time.Duration(max(s.Seconds, 1)) * time.Second)
	defer t.Stop()
	for {
		select {
		case <-t.C:
			now, err := c.Celsius(ctx)
			if err == nil {
				err = c.Vent(ctx, now > s.MaxCelsius)
			}
			if err != nil {
				slog.Warn("vents not set", "err", err)
			}
		case <-ctx.Done():
			return
		}
	}
}
