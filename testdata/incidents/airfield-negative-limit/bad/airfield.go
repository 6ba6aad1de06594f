package airfield

import (
	"errors"
	"net"

	"golang.org/x/sync/errgroup"
)

const sessions = -1

func newGroup() *errgroup.Group {
	g := new(errgroup.Group) // fault: unboundedpool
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
		g.Go(task)
	}
}
