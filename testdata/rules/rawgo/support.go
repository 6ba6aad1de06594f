package rawgo

import (
	"net"
	"testing"
)

// Echo is test support: its only peer is a test.
func Echo(t *testing.T, ln net.Listener, serve func(net.Conn)) {
	for {
		conn, err := ln.Accept()
		if err != nil {
			return
		}
		go serve(conn) // want `rawgo`
	}
}
