package rawgo

import (
	"io"
	"log"
	"net"
	"sync"
	"sync/atomic"

	"example.com/rules/across/gate"
)

type Door struct {
	most   int64
	inside atomic.Int64
	seats  *gate.Seats

	mu     sync.Mutex
	open   int
	byHost map[string]int
}

func (d *Door) Serve(ln net.Listener) {
	for {
		conn, _ := ln.Accept()
		go d.swapsItselfIn(conn)   // want `rawgo`
		go d.addsAndBacksOut(conn) // want `rawgo`
		go d.countsUnderLock(conn) // want `rawgo`
		go d.asksElsewhere(conn)   // want `rawgo`
		go d.readsFirst(conn)      // want `unboundedgo`
		go d.onlyWarns(conn)       // want `unboundedgo`
		go d.countsEachHost(conn)  // want `unboundedgo`
	}
}

func GuardedElsewhere(dirs <-chan string, index *gate.Index) {
	for dir := range dirs {
		go func() { // want `rawgo`
			if err := index.Build(dir); err != nil {
				log.Print(err)
			}
		}()
		go index.Sweep(dir) // want `rawgo`
		go index.Add(dir)   // want `unboundedgo`
		own := new(gate.Index)
		go own.Sweep(dir) // want `unboundedgo`
	}
}

func (d *Door) swapsItselfIn(conn net.Conn) {
	defer conn.Close()
	for {
		now := d.inside.Load()
		if now >= d.most {
			return
		}
		if d.inside.CompareAndSwap(now, now+1) {
			break
		}
	}
	defer d.inside.Add(-1)
	io.Copy(conn, conn)
}

func (d *Door) addsAndBacksOut(conn net.Conn) {
	defer conn.Close()
	from := conn.RemoteAddr()
	defer d.inside.Add(-1)
	if d.inside.Add(1) > d.most {
		log.Print("refused ", from)
		return
	}
	io.Copy(conn, conn)
}

func (d *Door) countsUnderLock(conn net.Conn) {
	d.mu.Lock()
	if d.open >= 100 {
		d.mu.Unlock()
		conn.Close()
		return
	}
	d.open++
	d.mu.Unlock()
	io.Copy(conn, conn)
	d.mu.Lock()
	d.open--
	d.mu.Unlock()
}

func (d *Door) asksElsewhere(conn net.Conn) {
	defer conn.Close()
	if !d.seats.Sit(d.most) {
		return
	}
	defer d.seats.Stand()
	io.Copy(conn, conn)
}

func (d *Door) readsFirst(conn net.Conn) {
	conn.Read(make([]byte, 1))
	defer d.inside.Add(-1)
	if d.inside.Add(1) > d.most {
		return
	}
	io.Copy(conn, conn)
}

func (d *Door) onlyWarns(conn net.Conn) {
	defer d.inside.Add(-1)
	if d.inside.Add(1) > d.most {
		log.Print("crowded")
	}
	io.Copy(conn, conn)
}

func (d *Door) countsEachHost(conn net.Conn) {
	host := conn.RemoteAddr().String()
	d.mu.Lock()
	if d.byHost[host] >= 4 {
		d.mu.Unlock()
		return
	}
	d.byHost[host]++
	d.mu.Unlock()
	io.Copy(conn, conn)
	d.mu.Lock()
	d.byHost[host]--
	d.mu.Unlock()
}
