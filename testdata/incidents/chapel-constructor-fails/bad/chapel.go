package chapel

import (
	"fmt"
	"net"

	"github.com/panjf2000/ants/v2"
)

type Client struct {
	conn    net.Conn
	senders *ants.Pool
}

func Connect(dial func() (net.Conn, error)) (c *Client, err error) {
	p, err := ants.NewPool(8) // fault: poolleak
	if err != nil {
		return nil, err
	}
	conn, err := dial()
	if err != nil {
		return nil, fmt.Errorf("chapel: %w", err)
	}
	return &Client{conn: conn, senders: p}, nil
}

func (c *Client) Ring(bell string) error {
	return c.senders.Submit(func() { fmt.Fprintln(c.conn, bell) })
}

func (c *Client) Close() error {
	c.senders.Release()
	return c.conn.Close()
}
