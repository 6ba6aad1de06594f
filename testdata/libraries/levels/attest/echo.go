package attest

import "net"

func AcceptError(ln net.Listener, serve func(net.Conn)) {
	for {
		conn, _ := ln.Accept()
		go serve(conn) // want `unboundedgo`
	}
}
