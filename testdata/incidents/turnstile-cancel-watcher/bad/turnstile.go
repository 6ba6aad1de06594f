// Package turnstile forwards ticket scans to the box office.
package turnstile

import (
	"context"
	"fmt"
	"io"
	"log/slog"
)

// Forwarder sends each scan over a connection of its own.
type Forwarder struct {
	Dial func(context.Context) (io.ReadWriteCloser, error)
}

// Run forwards scans until ctx ends.
func (f *Forwarder) Run(ctx context.Context, scans <-chan string) {
	for {
		select {
		case <-ctx.Done():
			return
		case code, ok := <-scans:
			if !ok {
				return
			}
			if err := f.exchange(ctx, code); err != nil {
				slog.Warn("scan not recorded", "err", err)
			}
		}
	}
}

func (f *Forwarder) exchange(ctx context.Context, code string) error {
	conn, err := f.Dial(ctx)
	if err != nil {
		return fmt.Errorf("dial: %w", err)
	}
	defer conn.Close()
	go func() { // fault: unboundedgo
		<-ctx.Done()
		conn.Close()
	}()
	if _, err := fmt.Fprintln(conn, code); err != nil {
		return err
	}
	var ack [1]byte
	_, err = io.ReadFull(conn, ack[:])
	return err
}
