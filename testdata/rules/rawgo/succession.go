package rawgo

import (
	"io"
	"net"
	"sync"
)

// A console serves its newest connection only.
type console struct {
	mu          sync.Mutex
	user, admin net.Conn
	byHost      map[string]net.Conn
	peers       map[string]*console
}

func drain(conn net.Conn) { io.Copy(io.Discard, conn) }

func NewestInVariable(ln net.Listener) {
	var last net.Conn
	for {
		conn, _ := ln.Accept()
		if last != nil {
			last.Close()
		}
		last = conn
		go drain(conn) // want `rawgo`
	}
}

func (c *console) NewestUnderLock(ln net.Listener) {
	for {
		conn, _ := ln.Accept()
		c.mu.Lock()
		old := c.user
		c.user = conn
		c.mu.Unlock()
		if old != nil {
			old.Close()
		}
		go drain(conn) // want `rawgo`
	}
}

func (c *console) NewestOfEachKind(ln net.Listener, isAdmin func(net.Conn) bool) {
	for {
		conn, _ := ln.Accept()
		switch {
		case isAdmin(conn):
			c.admin.Close()
			c.admin = conn
		default:
			c.user.Close()
			c.user = conn
		}
		go drain(conn) // want `rawgo`
	}
}

func (c *console) seat(conn net.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.user != nil {
		c.user.Close()
	}
	c.user = conn
}

func (c *console) NewestByHelper(ln net.Listener) {
	for {
		conn, _ := ln.Accept()
		c.seat(conn)
		go drain(conn) // want `rawgo`
	}
}

func (c *console) SomeAreNotClosed(ln net.Listener, isAdmin func(net.Conn) bool) {
	for {
		conn, _ := ln.Accept()
		if isAdmin(conn) {
			c.admin.Close()
		}
		c.admin = conn
		go drain(conn) // want `unboundedgo`
	}
}

func (c *console) SomeAreNotSeated(ln net.Listener, isAdmin func(net.Conn) bool) {
	for {
		conn, _ := ln.Accept()
		c.admin.Close()
		if isAdmin(conn) {
			c.admin = conn
		}
		go drain(conn) // want `unboundedgo`
	}
}

func (c *console) AnotherIsSeated(ln net.Listener) {
	for {
		conn, _ := ln.Accept()
		c.admin.Close()
		c.admin, _ = net.Dial("unix", "audit")
		go drain(conn) // want `unboundedgo`
	}
}

func (c *console) NewestOfEachHost(ln net.Listener) {
	for {
		conn, _ := ln.Accept()
		host := conn.RemoteAddr().String()
		old := c.byHost[host]
		c.byHost[host] = conn
		old.Close()
		go drain(conn) // want `unboundedgo`
	}
}

func (c *console) NewestOfEachPeer(ln net.Listener) {
	for {
		conn, _ := ln.Accept()
		peer := c.peers[conn.RemoteAddr().String()]
		peer.seat(conn)
		go drain(conn) // want `unboundedgo`
	}
}
