// Package stamp is a client of the signing device.
package stamp

import "github.com/panjf2000/ants/v2"

// Client signs documents.
type Client struct {
	signers *ants.Pool
	sign    func(string)
}

// NewClient returns a Client.
func NewClient(sign func(string)) (*Client, error) {
	p, err := ants.NewPool(4, ants.WithMaxBlockingTasks(100))
	if err != nil {
		return nil, err
	}
	return &Client{signers: p, sign: sign}, nil
}

// Stamp signs deed and waits for the device.
func (c *Client) Stamp(deed string) error {
	done := make(chan struct{})
	err := c.signers.Submit(func() {
		defer close(done)
		c.sign(deed)
	})
	if err == nil {
		<-done
	}
	return err
}

// Close ends the client.
func (c *Client) Close() { c.signers.Release() }
