package garage

import (
	"encoding/binary"
	"net"
	"sync"
)

type Conn struct {
	raw net.Conn
	wmu sync.Mutex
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
		go c.write('q', f.Body) // fault: unboundedgo
	}
}

func (c *Conn) write(kind byte, body [8]byte) {
	c.wmu.Lock()
	defer c.wmu.Unlock()
	c.raw.Write(append([]byte{kind}, body[:]...))
}
