package garage

import (
	"encoding/binary"
	"net"
	"sync"
	"sync/atomic"
)

type Conn struct {
	raw  net.Conn
	wmu  sync.Mutex
	owed atomic.Pointer[[8]byte]
}

func (c *Conn) ReadLoop(data func([8]byte)) error {
	for {
		var f struct {
			Kind byte
			Body [8]byte
		}
		if err := binary.Read(c.raw, binary.BigEndian, &f); err != nil {
			return err
		}
		if f.Kind != 'p' {
			data(f.Body)
			continue
		}
		if c.owed.Swap(&f.Body) == nil {
			go c.answer()
		}
	}
}

func (c *Conn) answer() {
	for {
		p := c.owed.Load()
		c.write('q', *p)
		if c.owed.CompareAndSwap(p, nil) {
			return
		}
	}
}

func (c *Conn) write(kind byte, body [8]byte) {
	c.wmu.Lock()
	defer c.wmu.Unlock()
	c.raw.Write(append([]byte{kind}, body[:]...))
}
