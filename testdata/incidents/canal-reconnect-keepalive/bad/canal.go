// Package canal follows the water level at a lock.
package canal

import (
	"context"
	"io"
	"log/slog"
	"time"
)

// Follow copies readings to out, reconnecting until ctx ends.
func Follow(ctx context.Context, dial func() (io.ReadWriteCloser, error), out io.Writer) {
	for ctx.Err() == nil {
		if err := session(ctx, dial, out); err != nil {
			slog.Warn("link lost", "err", err)
		}
		time.Sleep(time.Second)
	}
}

func session(ctx context.Context, dial func() (io.ReadWriteCloser, error), out io.Writer) error {
	conn, err := dial()
	if err != nil {
		return err
	}
	defer conn.Close()
	go keepalive(ctx, conn) // fault: unboundedgo
	_, err = io.Copy(out, conn)
	return err
}

func keepalive(ctx context.Context, conn io.WriteCloser) {
	t := time.NewTicker(15 * time.Second)
	defer t.Stop()
	for {
		select {
		case <-ctx.Done():
			conn.Close()
			return
		case <-t.C:
			if _, err := conn.Write([]byte{0}); err != nil {
				slog.Debug("keepalive failed", "err", err)
			}
		}
	}
}
