package unboundedgo

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
)

type Checks struct{ check func(string) error }

func (c *Checks) LeavesAtFirstError(w http.ResponseWriter, r *http.Request) {
	errs := make(chan error)
	for range 3 {
		go func() { errs <- c.check(r.Host) }() // want `unboundedgo: .*errs has no buffer and may never be read`
	}
	for range 3 {
		if err := <-errs; err != nil {
			return
		}
	}
}

func (c *Checks) LeavesRoomForAll(w http.ResponseWriter, r *http.Request) {
	errs := make(chan error, 3)
	for range 3 {
		go func() { errs <- c.check(r.Host) }()
	}
	for range 3 {
		if err := <-errs; err != nil {
			return
		}
	}
}

func (c *Checks) TakesTheFaster(w http.ResponseWriter, r *http.Request) {
	errs := make(chan error)
	go func() { errs <- c.check("primary") }() // want `unboundedgo: .*errs has no buffer and may never be read`
	go func() { errs <- c.check("replica") }() // want `unboundedgo`
	fmt.Fprint(w, <-errs)
}

func (c *Checks) TakesBoth(w http.ResponseWriter, r *http.Request) {
	errs := make(chan error)
	go func() { errs <- c.check("primary") }() // want `rawgo`
	go func() { errs <- c.check("replica") }() // want `rawgo`
	fmt.Fprint(w, <-errs, <-errs)
}

func (c *Checks) AsksOneOfTwo(w http.ResponseWriter, r *http.Request) {
	errs := make(chan error)
	if r.Method == http.MethodGet {
		go func() { errs <- c.check("replica") }() // want `rawgo`
	} else {
		go func() { errs <- c.check("primary") }() // want `rawgo`
	}
	fmt.Fprint(w, <-errs)
}

func (c *Checks) WaitsInTheBackground(w http.ResponseWriter, r *http.Request) {
	var wg sync.WaitGroup
	wg.Go(func() { c.check("primary") }) // want `unboundedgo`
	go func() {                          // want `unboundedgo`
		wg.Wait()
		log.Print("checked")
	}()
}

func (c *Checks) WaitsThroughAChannel(w http.ResponseWriter, r *http.Request) {
	var wg sync.WaitGroup
	done := make(chan struct{})
	wg.Go(func() { c.check("primary") }) // want `rawgo`
	go func() {                          // want `rawgo`
		wg.Wait()
		close(done)
	}()
	<-done
}

func Greets(ln net.Listener) {
	for {
		conn, _ := ln.Accept()
		go func() { io.Copy(io.Discard, conn) }() // want `unboundedgo`
		conn.Write([]byte("hello"))
	}
}

func WriterIsNeverTold(dial func() net.Conn) {
	for {
		conn, acks := dial(), make(chan string, 16)
		go func() { // want `unboundedgo`
			for ack := range acks {
				fmt.Fprintln(conn, ack)
			}
		}()
		for lines := bufio.NewScanner(conn); lines.Scan(); {
			acks <- lines.Text()
		}
		conn.Close()
	}
}

type feed struct{ events <-chan string }

func (f *feed) print() {
	for event := range f.events {
		log.Print(event)
	}
}

func FeedIsClosedElsewhere(subscribe func(context.Context) <-chan string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		f := &feed{events: subscribe(r.Context())}
		go f.print() // want `rawgo`
	}
}

type Poller struct {
	running bool
	poll    func()
}

func (p Poller) StartsOnCopy(w http.ResponseWriter, r *http.Request) {
	if !p.running {
		p.running = true
		go p.poll() // want `unboundedgo`
	}
}

func (p *Poller) StartsOnce(w http.ResponseWriter, r *http.Request) {
	if !p.running {
		p.running = true
		go p.poll() // want `rawgo`
	}
}

func (c *Checks) OnlyOneAnswers(w http.ResponseWriter, r *http.Request) {
	errs, isRead := make(chan error), r.Method == http.MethodGet
	go func() { // want `rawgo`
		if !isRead {
			return
		}
		errs <- c.check("replica")
	}()
	go func() { // want `rawgo`
		if isRead {
			return
		}
		errs <- c.check("primary")
	}()
	fmt.Fprint(w, <-errs)
}

type tail struct{ events <-chan string }

func (t *tail) print() {
	for event := range t.events {
		log.Print(event)
	}
}

func FeedIsNeverClosed(subscribe func(context.Context) <-chan string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		f := &tail{events: subscribe(context.Background())}
		go f.print() // want `unboundedgo`
	}
}

func printer() (lines chan string) {
	lines = make(chan string)
	go func() { // want `rawgo`
		for line := range lines {
			log.Print(line)
		}
	}()
	return
}

func ClosesNamedResult(w http.ResponseWriter, r *http.Request) {
	lines := printer()
	lines <- r.Host
	close(lines)
}

func writeLoop(conn net.Conn, out <-chan []byte) {
	for frame := range out {
		if _, err := conn.Write(frame); err != nil {
			return
		}
	}
}

func ReconnectsAndWrites(dial func() net.Conn, out <-chan []byte) {
	for {
		conn := dial()
		go func() { io.Copy(io.Discard, conn) }() // want `rawgo`
		writeLoop(conn, out)
	}
}

func (c *Checks) CollectsInDeadCode() {
	errs := make(chan error)
	for range 3 {
		go func() { errs <- c.check("primary") }()
	}
	panic("unfinished")
	for range 2 {
		for range errs {
		}
	}
}
