// Package unboundedgo holds starts for each event.
package unboundedgo

import (
	"bufio"
	"context"
	"iter"
	"net"
	"net/http"
	"sync"
	"time"
)

type Work func(string)

func Accept(ln net.Listener, serve func(net.Conn)) {
	for {
		conn, err := ln.Accept()
		if err != nil {
			return
		}
		go serve(conn) // want `unboundedgo: one goroutine per connection from ln.Accept, with no limit; run connections on a poolkit.Dedicated pool`
	}
}

func Loops(in <-chan string, lines *bufio.Scanner, ticker *time.Ticker, work Work) {
	for message := range in {
		go work(message) // want `unboundedgo: one goroutine per message from in`
	}
	for lines.Scan() {
		go work(lines.Text()) // want `unboundedgo: one goroutine per line from lines.Scan`
	}
	for range ticker.C {
		go work("") // want `unboundedgo: one goroutine per tick of ticker.C, with no limit; use a poolkit.Scheduler`
	}
	for {
		go work("") // want `unboundedgo: one goroutine per round of an endless loop`
	}
}

func messages(in <-chan string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for message := range in {
			if !yield(message) {
				return
			}
		}
	}
}

func Iterate(in <-chan string, work Work) {
	for message := range messages(in) {
		go work(message) // want `unboundedgo: one goroutine per message from messages\(in\)`
	}
}

func ReadyIsNoJoin(in <-chan string, work Work) {
	for message := range in {
		ready := make(chan struct{})
		go func() { // want `unboundedgo`
			close(ready)
			work(message)
		}()
		<-ready
	}
}

func TimeoutIsNoJoin(in <-chan string, work Work) {
	for message := range in {
		done := make(chan struct{})
		go func() { // want `unboundedgo: .* the wait for it can time out and leave it running`
			defer close(done)
			work(message)
		}()
		select {
		case <-done:
		case <-time.After(time.Second):
		}
	}
}

func CrewPerTick(ticks <-chan time.Time, work Work) {
	for range ticks {
		for range 4 {
			go work("") // want `unboundedgo: one goroutine per tick of ticks`
		}
	}
}

type Server struct {
	audit  func(context.Context, string)
	events chan string
}

func (s *Server) Detached(w http.ResponseWriter, r *http.Request) {
	go s.audit(context.WithoutCancel(r.Context()), r.Method) // want `unboundedgo: one goroutine per request to Detached`
}

func (s *Server) Posts(w http.ResponseWriter, r *http.Request) {
	s.record(r.Method) // want `unboundedgo: .* \(record calls post, which starts it at .*\): each waits to send on s.events`
}

func (s *Server) record(event string) { s.post("seen " + event) }

func (s *Server) post(event string) {
	go func() { s.events <- event }() // want `rawgo`
}

type janitor struct{ sweep func() }

func newJanitor() *janitor {
	j := &janitor{}
	go func() { // want `rawgo`
		for range time.Tick(time.Minute) {
			j.sweep()
		}
	}()
	return j
}

func Forgets(w http.ResponseWriter, r *http.Request) {
	newJanitor() // want `unboundedgo: one goroutine per request to Forgets`
}

type Tree struct{ Children []*Tree }

func Visit(t *Tree, wg *sync.WaitGroup) {
	for _, child := range t.Children {
		wg.Go(func() { Visit(child, wg) }) // want `unboundedgo: one goroutine per recursive call of Visit, with no limit; a blocking limit can deadlock`
	}
}

func Halve(items []int) {
	if len(items) < 2 {
		return
	}
	var wg sync.WaitGroup
	wg.Go(func() { Halve(items[:len(items)/2]) }) // want `unboundedgo: one goroutine per recursive call of Halve`
	Halve(items[len(items)/2:])
	wg.Wait()
}

func ping(t *Tree) {
	for _, child := range t.Children {
		go pong(child) // want `unboundedgo: one goroutine per recursive call of ping`
	}
}

func pong(t *Tree) { ping(t) }

type Service interface{ Stop() }

type Services []Service

// Stop is a composite: it calls other values of its interface, not itself.
func (all Services) Stop() {
	var wg sync.WaitGroup
	for _, service := range all {
		wg.Go(service.Stop) // want `fanout`
	}
	wg.Wait()
}

func EscapesItsPool(in <-chan string, work Work) {
	slots := make(chan struct{}, 4)
	for message := range in {
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			go work(message) // want `unboundedgo: one goroutine per message from in`
		}()
	}
}

type lazy struct{ table []string }

func (l *lazy) load() error {
	if l.table == nil {
		l.table = []string{"a"}
	}
	return nil
}

// LazyLoadIsNoFlag tests and sets state in a helper whose result does not depend on it.
func LazyLoadIsNoFlag(in <-chan string, l *lazy, work Work) {
	for message := range in {
		if l.load() != nil {
			return
		}
		go work(message) // want `unboundedgo`
	}
}

func Hedged(w http.ResponseWriter, r *http.Request) {
	first := make(chan string)
	for range 2 {
		go func() { first <- r.Host }() // want `unboundedgo: .*: first has no buffer and may never be read`
	}
	w.Write([]byte(<-first))
}

func announce(work func(string), message string) {
	func() {
		go work(message) // want `rawgo`
	}()
}

func ThroughLiteral(in <-chan string, work func(string)) {
	for message := range in {
		announce(work, message) // want `unboundedgo: one goroutine per message from in \(announce, which starts it`
	}
}
