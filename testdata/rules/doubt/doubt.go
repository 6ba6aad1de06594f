// Package doubt holds starts that the model cannot vouch for, beside their like that it can.
package doubt

import (
	"context"
	"net"
	"time"
)

type Node struct {
	size, term      int
	leader, verbose bool
	beat            func()
	seen            map[string]bool
}

func (n *Node) Elect(size int) { n.leader, n.size, n.term = true, size, n.term+1 }

// Run reaches its start only through a rare change of state.
func (n *Node) Run(sizes <-chan int) {
	for size := range sizes {
		if size > n.term {
			n.resize(size)
		}
	}
}

func (n *Node) resize(size int) {
	if n.term == 0 {
		return
	}
	if size < n.size {
		if n.leader {
			go n.beat() // want `rawgo`
		}
	}
}

// Echo's conditions are on the message and on a setting, which hold nothing back.
func (n *Node) Echo(sizes <-chan int) {
	for size := range sizes {
		if size > 0 {
			n.echo(size) // want `unboundedgo: one goroutine per message from sizes`
		}
	}
}

func (n *Node) echo(size int) {
	if size%2 == 0 && n.verbose {
		go n.beat() // want `rawgo`
	}
}

type Quota interface{ Allows(name string) bool }

// Serve is too long to be sure that its quota is no limit.
func Serve(names <-chan string, quota Quota, note func(...string), work func(string)) {
	for name := range names {
		note("received", name, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r")
		note("received", name, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r")
		note("received", name, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r")
		note("received", name, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r")
		if allowed := quota.Allows(name); !allowed {
			continue
		}
		go work(name) // want `rawgo`
	}
}

// ServeAll is as long, and asks nothing.
func ServeAll(names <-chan string, note func(...string), work func(string)) {
	for name := range names {
		note("received", name, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r")
		note("received", name, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r")
		note("received", name, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r")
		note("received", name, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r")
		if name == "" {
			continue
		}
		go work(name) // want `unboundedgo: one goroutine per message from names`
	}
}

// Commented is short code, whatever the length of its comments.
func Commented(ticker *time.Ticker, sweep func()) {
	for range ticker.C {
		// The sweep visits each table in turn, and takes as long as the slowest of its disks.
		// The sweep visits each table in turn, and takes as long as the slowest of its disks.
		// The sweep visits each table in turn, and takes as long as the slowest of its disks.
		// The sweep visits each table in turn, and takes as long as the slowest of its disks.
		// The sweep visits each table in turn, and takes as long as the slowest of its disks.
		// The sweep visits each table in turn, and takes as long as the slowest of its disks.
		// The sweep visits each table in turn, and takes as long as the slowest of its disks.
		// The sweep visits each table in turn, and takes as long as the slowest of its disks.
		go sweep() // want `unboundedgo: one goroutine per tick`
	}
}

// Housekeep starts a chore now and then, so that its busy loop need not wait for it.
func Housekeep(ticker *time.Ticker, names <-chan string, note func(...string), sweep func()) {
	for {
		select {
		case name := <-names:
			note("received", name, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r")
			note("received", name, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r")
			note("received", name, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r")
			note("received", name, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r")
		case <-ticker.C:
			go sweep() // want `rawgo`
		}
	}
}

func Probe(ticker *time.Ticker, hosts []string) {
	for range ticker.C {
		go probe(hosts[0]) // want `rawgo`
	}
}

// probe's deadline counts for the tick that starts it.
func probe(host string) { dial(host) }

func dial(host string) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if conn, err := new(net.Dialer).DialContext(ctx, "tcp", host); err == nil {
		conn.Close()
	}
}

type Turn interface {
	Next() <-chan struct{}
}

type Journal struct {
	turn  Turn
	flush func()
}

// Add starts a writer only if a turn happens to be free.
func (j *Journal) Add() {
	select {
	case <-j.turn.Next():
		go j.flush() // want `rawgo`
	default:
	}
}

func Record(j *Journal, lines <-chan string) {
	for range lines {
		j.Add()
	}
}
