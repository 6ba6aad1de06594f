// Package lagoon serves buoys that log in over a stream.
package lagoon

import (
	"errors"
	"log/slog"
	"net"

	"example.com/incidents/lagoon-limit-after-login/good/gate"
)

// Serve accepts buoys until l is closed.
func Serve(l net.Listener, login func(net.Conn) error, talk func(net.Conn)) error {
	sessions := gate.New(500)
	logins := gate.New(50)
	for {
		c, err := l.Accept()
		if errors.Is(err, net.ErrClosed) {
			return nil
		} else if err != nil {
			return err
		}
		if !logins.Enter() {
			c.Close()
			continue
		}
		go func() {
			defer c.Close()
			err := login(c)
			logins.Leave()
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
