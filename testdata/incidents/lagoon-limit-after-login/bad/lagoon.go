// Package lagoon serves buoys that log in over a stream.
package lagoon

import (
	"errors"
	"log/slog"
	"net"

	"example.com/incidents/lagoon-limit-after-login/bad/gate"
)

// Serve accepts buoys until l is closed.
func Serve(l net.Listener, login func(net.Conn) error, talk func(net.Conn)) error {
	sessions := gate.New(500)
	for {
		c, err := l.Accept()
		if errors.Is(err, net.ErrClosed) {
			return nil
		} else if err != nil {
			return err
		}
		go func() { // fault: unboundedgo
			defer c.Close()
			err := login(c)
			if err != nil {
				slog.Info("login failed", "err", err)
				return
			}
			if !sessions.Enter() {
				return
			}
			defer sessions.Leave()
			talk(c)
		}()
	}
}
