package airfield

import (
	"errors"
	"net"

	"golang.org/x/sync/errgroup"
)

const sessions = 300

func newGroup() *errgroup.Group {
	g := new(errgroup.Group)
	g.SetLimit(sessions)
	return g
}

func Serve(ln net.Listener, brief func(net.Conn) error) error {
	g := newGroup()
	for {
		c, err := ln.Accept()
		if err != nil {
			return errors.Join(err, g.Wait())
		}
		task := func() error {
			defer c.Close()
			return brief(c)
		}
		if !g.TryGo(task) {
			c.Close()
		}
	}
}
