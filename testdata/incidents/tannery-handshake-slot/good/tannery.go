// Package tannery serves the consoles of the vats.
package tannery

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"time"

	"golang.org/x/sync/semaphore"
)

const maxConsoles = 200

// Server runs a session for each console.
type Server struct {
	Greet   func(net.Conn) error
	Session func(net.Conn) error
}

// Serve accepts consoles until ln closes.
func (s *Server) Serve(ctx context.Context, ln net.Listener) error {
	slots := semaphore.NewWeighted(maxConsoles)
	for {
		if err := slots.Acquire(ctx, 1); err != nil {
			return err
		}
		conn, err := ln.Accept()
		if err != nil {
			slots.Release(1)
			if errors.Is(err, net.ErrClosed) {
				return nil
			}
			return fmt.Errorf("accept: %w", err)
		}
		go func() {
			defer slots.Release(1)
			defer conn.Close()
			err := s.handshake(conn)
			if err != nil {
				slog.Info("handshake failed", "peer", conn.RemoteAddr(), "err", err)
				return
			}
			if err := s.Session(conn); err != nil {
				slog.Warn("session failed", "err", err)
			}
		}()
	}
}

func (s *Server) handshake(conn net.Conn) error {
	if err := conn.SetDeadline(time.Now().Add(5 * time.Second)); err != nil {
		return err
	}
	if err := s.Greet(conn); err != nil {
		return err
	}
	return conn.SetDeadline(time.Time{})
}
