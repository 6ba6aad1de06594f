package levels

import (
	"net"
	"net/http"
)

func MockAcceptWarning(ln net.Listener, serve func(net.Conn)) {
	for {
		conn, _ := ln.Accept()
		go serve(conn) // want `unboundedgo`
	}
}

var calls = map[string]int{}

func MockHandlerWarning(_ http.ResponseWriter, r *http.Request) {
	calls[r.URL.Path]++ // want `sharedstate`
}

func MockInboxWarning() chan int {
	return make(chan int, 10_000_000) // want `unboundedqueue`
}
