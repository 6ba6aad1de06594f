package limiters

import (
	"encoding/json"
	"net"
	"sync"
	"time"
)

type gauge struct {
	mu     sync.RWMutex
	latest string
	conn   net.Conn
}

func (g *gauge) sendLocked() {
	g.mu.RLock()
	defer g.mu.RUnlock()
	g.conn.Write([]byte(g.latest))
}

func (g *gauge) sendCopy() {
	g.mu.RLock()
	latest := g.latest
	g.mu.RUnlock()
	g.conn.Write([]byte(latest))
}

func (g *gauge) HeldBackByLock(in <-chan string) {
	for value := range in {
		g.mu.Lock()
		g.latest = value
		g.mu.Unlock()
		go g.sendLocked() // want `rawgo`
	}
}

func (g *gauge) TimedUnderLock(in <-chan string) {
	for value := range in {
		g.mu.Lock()
		g.latest = value
		g.mu.Unlock()
		go func() { // want `rawgo`
			began := time.Now()
			g.mu.RLock()
			defer g.mu.RUnlock()
			g.conn.Write([]byte(began.String()))
		}()
	}
}

func (g *gauge) WorksOutsideLock(in <-chan string) {
	for value := range in {
		g.mu.Lock()
		g.latest = value
		g.mu.Unlock()
		go g.sendCopy() // want `unboundedgo`
	}
}

func (g *gauge) LocksForSome(in <-chan string) {
	for value := range in {
		if value != "" {
			g.mu.Lock()
			g.latest = value
			g.mu.Unlock()
		}
		go g.sendLocked() // want `unboundedgo`
	}
}

func (g *gauge) LocksAnother(in <-chan *gauge) {
	for other := range in {
		g.mu.Lock()
		g.latest = other.latest
		g.mu.Unlock()
		go other.sendLocked() // want `unboundedgo`
	}
}

func (g *gauge) ReadsBeforeItLocks(ln net.Listener) {
	for {
		conn, _ := ln.Accept()
		g.mu.Lock()
		g.latest = ""
		g.mu.Unlock()
		go func() { // want `unboundedgo`
			var value string
			json.NewDecoder(conn).Decode(&value)
			g.mu.Lock()
			defer g.mu.Unlock()
			g.conn.Write([]byte(value))
		}()
	}
}
