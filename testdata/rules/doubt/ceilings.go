package doubt

import "net"

type sessionTable interface{ Open() int }

type proxy struct {
	sessions    sessionTable
	maxSessions int
	serve       func(net.Conn)
}

func (p *proxy) CeilingUnlessOff(ln net.Listener) {
	for {
		conn, _ := ln.Accept()
		if p.maxSessions > 0 && p.sessions.Open() >= p.maxSessions {
			conn.Close()
			continue
		}
		go p.serve(conn) // want `rawgo`
	}
}

func (p *proxy) CeilingOnTheEvent(ln net.Listener, maxLength int) {
	for {
		conn, _ := ln.Accept()
		if maxLength > 0 && len(conn.RemoteAddr().String()) >= maxLength {
			conn.Close()
			continue
		}
		go p.serve(conn) // want `unboundedgo`
	}
}

func (p *proxy) CeilingSetsItOff(ln net.Listener, eager bool) {
	for {
		conn, _ := ln.Accept()
		if eager || p.sessions.Open() >= p.maxSessions {
			go p.serve(conn) // want `unboundedgo`
		}
	}
}
