// Package routines holds lone go statements that become poolkit.Start.
package routines

import (
	"fmt"
	"sync"
)

type Server struct {
	quit chan struct{}
	peer *Peer
}

type Peer struct{ Name string }

func (p *Peer) greet(to chan<- string) { to <- p.Name }

func (p Peer) copyGreets(to chan<- string) { to <- p.Name }

func (s *Server) loop() { <-s.quit }

func (s *Server) Run() {
	// Above.
	go s.loop() // beside
}

func (s *Server) Watch(events <-chan string, seen func(string)) {
	go func() { // beside the brace
		for {
			select {
			case <-s.quit:
				return // beside the return
			case event := <-events:
				seen(event)
			}
		}
	}()
}

func Breaks(events <-chan string) {
	go func() {
	outer:
		for {
			switch <-events {
			case "stop":
				break outer
			}
		}
		// At the end.
	}()
}

func OneLine(done chan struct{}) {
	go func() { close(done) }()
}

func Nested(done chan struct{}) {
	go func() {
		go func() { close(done) }()
	}()
}

func Joined(work func()) {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		defer wg.Done()
		work()
	}()
	wg.Wait()
}

func Recovers(to chan<- any) {
	go func() {
		defer func() { to <- recover() }()
		panic("caught")
	}()
}

func send[T any](gate <-chan struct{}, to chan<- T, values ...T) {
	<-gate
	for _, value := range values {
		to <- value
	}
}

func Reassigned(gate <-chan struct{}, to chan<- int) {
	n := 1
	go send(gate, to, n /* the first */, 2)
	n = 3
	_ = n
}

func InOrder(gate <-chan struct{}, to chan<- int, next func() int) {
	go send[int](gate, to, next(), next())
}

func Spread(gate <-chan struct{}, to chan<- int, values []int) {
	go send(gate, to, values...)
	values = nil
	_ = values
}

func (s *Server) Field(to chan<- string) {
	go s.peer.greet(to)
	s.peer = &Peer{"later"}
}

func ValueReceiver(to chan<- string) {
	peer := Peer{"first"}
	go peer.copyGreets(to)
	peer.Name = "later"
}

// NilInterface panics in its caller, not in the goroutine.
func NilInterface(value fmt.Stringer) {
	go value.String()
}

// SameName passes n by value, and captures it too.
func SameName(gate <-chan struct{}, to chan<- int) {
	n := 1
	go func(first int) {
		<-gate
		to <- first
		to <- n
	}(n)
	n = 2
}

func Result(gate <-chan struct{}, to chan<- int) (n int) {
	go send(gate, to, n)
	return 7
}

func Jumps(skip bool, gate <-chan struct{}, to chan<- int, next func() int) {
	if skip {
		goto end
	}
	go send(gate, to, next())
end:
}

func Fails(work func() error) {
	go work()
}

func Shadows(context string, to chan<- string) {
	go func() { to <- context }()
}

type reader struct{ lines chan string }

func (r *reader) read() {
	for line := range r.lines {
		println(line)
	}
}

func (r *reader) run() { r.read() }

// LoopsInACallee is still seen to be long-lived inside its wrapper.
func LoopsInACallee(r *reader) {
	go r.run()
}
