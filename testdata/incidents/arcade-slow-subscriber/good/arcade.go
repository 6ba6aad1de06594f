package arcade

import (
	"net"

	"example.com/incidents/arcade-slow-subscriber/good/mailbox"
)

type Hub struct{ subs map[net.Conn]*mailbox.Box }

func (h *Hub) Run(joins <-chan net.Conn, events <-chan []byte) {
	h.subs = map[net.Conn]*mailbox.Box{}
	for {
		select {
		case c := <-joins:
			if len(h.subs) >= 100 {
				c.Close()
				continue
			}
			b := mailbox.New()
			h.subs[c] = b
			b.Start(c)
		case e := <-events:
			for c, b := range h.subs {
				if b.Depth() > 1000 {
					c.Close()
					b.Stop()
					delete(h.subs, c)
					continue
				}
				b.Put(e)
			}
		}
	}
}
