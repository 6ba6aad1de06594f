package limiters

import (
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"example.com/rules/across/gate"
)

// A Lobby seems to turn goroutines away, and lets them all stay.
type Lobby struct {
	inside, failures atomic.Int64
	turn             chan struct{}
	overflow         chan net.Conn

	mu      sync.Mutex
	open    int
	unsaved bool
}

func (l *Lobby) Serve(ln net.Listener) {
	for {
		conn, _ := ln.Accept()
		go l.pollsForRoom(conn)       // want `unboundedgo`
		go l.countsUnderOneLock(conn) // want `unboundedgo`
		go l.waitsFirst(conn)         // want `unboundedgo`
		go l.parksTheRefused(conn)    // want `unboundedgo`
		go l.countsHandshakes(conn)   // want `unboundedgo`
		go l.countsFailures(conn)     // want `unboundedgo`
		go l.lendsTurnBriefly(conn)   // want `unboundedgo`
		go l.savesIfChanged(conn)     // want `unboundedgo`
	}
}

func (l *Lobby) pollsForRoom(conn net.Conn) {
	for {
		if l.inside.Load() < 10 {
			break
		}
		select {
		case <-l.turn:
			return
		case <-time.After(time.Second):
		}
	}
	l.inside.Add(1)
	defer l.inside.Add(-1)
	io.Copy(conn, conn)
}

func (l *Lobby) countsUnderOneLock(conn net.Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.open >= 10 {
		return
	}
	l.open++
	io.Copy(conn, conn)
	l.open--
}

func (l *Lobby) waitsFirst(conn net.Conn) {
	l.overflow <- conn
	defer l.inside.Add(-1)
	if l.inside.Add(1) > 10 {
		return
	}
	io.Copy(conn, conn)
}

func (l *Lobby) parksTheRefused(conn net.Conn) {
	defer l.inside.Add(-1)
	if l.inside.Add(1) > 10 {
		l.overflow <- conn
		return
	}
	io.Copy(conn, conn)
}

func (l *Lobby) countsHandshakes(conn net.Conn) {
	if l.inside.Load() >= 10 {
		return
	}
	l.inside.Add(1)
	conn.Read(make([]byte, 1))
	l.inside.Add(-1)
	conn.Write(nil)
}

func (l *Lobby) countsFailures(conn net.Conn) {
	if l.failures.Load() >= 5 {
		return
	}
	if _, err := conn.Write(nil); err != nil {
		l.failures.Add(1)
		return
	}
	l.failures.Add(-1)
}

func (l *Lobby) lendsTurnBriefly(conn net.Conn) {
	select {
	case l.turn <- struct{}{}:
	default:
		return
	}
	conn.Read(make([]byte, 1))
	<-l.turn
	io.Copy(conn, conn)
}

func (l *Lobby) savesIfChanged(conn net.Conn) {
	l.mu.Lock()
	if !l.unsaved {
		l.mu.Unlock()
		return
	}
	l.unsaved = false
	l.mu.Unlock()
	if _, err := conn.Write(nil); err != nil {
		l.mu.Lock()
		l.unsaved = true
		l.mu.Unlock()
	}
}

func GuardCoversOneCall(dirs <-chan string, index *gate.Index, indexes map[string]*gate.Index) {
	for dir := range dirs {
		go func() { // want `unboundedgo`
			if err := index.Build(dir); err != nil {
				return
			}
			net.Dial("tcp", dir)
		}()
		go indexes[dir].Sweep(dir) // want `unboundedgo`
	}
}
