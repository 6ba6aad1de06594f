package limiters

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
)

type elastic struct {
	mu         sync.Mutex
	count, max int
}

func (e *elastic) DecidedUnderLock(in <-chan string, work Work) {
	for message := range in {
		create := false
		e.mu.Lock()
		if e.count < e.max {
			e.count++
			create = true
		}
		e.mu.Unlock()
		if create {
			go work(message)
		}
	}
}

func (e *elastic) DecisionOnlyLogged(in <-chan string, work Work) {
	for message := range in {
		busy := false
		if e.count++; e.count > e.max {
			busy = true
		}
		if busy {
			fmt.Println("busy")
		}
		go work(message) // want `unboundedgo`
	}
}

type Admitter interface {
	Acquire(context.Context) (release func(), err error)
}

type tokens struct{ free chan struct{} }

func (t *tokens) Acquire(ctx context.Context) (func(), error) {
	select {
	case t.free <- struct{}{}:
		return func() { <-t.free }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func ReleaseThroughInterface(ctx context.Context, in <-chan string, a Admitter, work Work) {
	for message := range in {
		release, err := a.Acquire(ctx)
		if err != nil {
			return
		}
		go func() {
			defer release()
			work(message)
		}()
	}
}

func ReleasedAtOnceThroughInterface(ctx context.Context, in <-chan string, a Admitter, conn net.Conn) {
	for message := range in {
		release, err := a.Acquire(ctx)
		if err != nil {
			return
		}
		go func() { // want `unboundedgo`
			release()
			conn.Write([]byte(message))
		}()
	}
}

type poller struct {
	maxInFlight int64
	inFlight    atomic.Int64
}

func (p *poller) AsksForTheRoomLeft(receive func(most int64) []string, work Work) {
	for {
		room := p.maxInFlight - p.inFlight.Load()
		if room <= 0 {
			continue
		}
		messages := receive(room)
		p.inFlight.Add(int64(len(messages)))
		for _, message := range messages {
			go func() { // want `fanout`
				defer p.inFlight.Add(-1)
				work(message)
			}()
		}
	}
}

func answerInOrder(conn net.Conn, answer func(string) string) {
	pending, done := make(chan chan string, 128), make(chan struct{})
	go func() { // want `rawgo`
		defer close(done)
		for reply := range pending {
			fmt.Fprintln(conn, <-reply)
		}
	}()
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		line, reply := lines.Text(), make(chan string, 1)
		pending <- reply
		go func() { reply <- answer(line) }()
	}
	close(pending)
	<-done
}

func OneOrderedConnectionAtATime(ln net.Listener, answer func(string) string) {
	for {
		conn, _ := ln.Accept()
		answerInOrder(conn, answer)
	}
}

type table struct {
	seats  [64]net.Conn
	guests []net.Conn
}

func (t *table) seat(conn net.Conn) int {
	for i, taken := range t.seats {
		if taken == nil {
			t.seats[i] = conn
			return i
		}
	}
	return -1
}

func (t *table) seatGuest(conn net.Conn) int {
	for i, taken := range t.guests {
		if taken == nil {
			t.guests[i] = conn
			return i
		}
	}
	t.guests = append(t.guests, conn)
	return len(t.guests) - 1
}

func (t *table) Seated(ln net.Listener, serve func(net.Conn)) {
	for {
		conn, _ := ln.Accept()
		i := t.seat(conn)
		if i < 0 {
			continue
		}
		go func() {
			serve(conn)
			t.seats[i] = nil
		}()
	}
}

func (t *table) SeatsAreAdded(ln net.Listener, serve func(net.Conn)) {
	for {
		conn, _ := ln.Accept()
		i := t.seatGuest(conn)
		if i < 0 {
			continue
		}
		go func() { // want `unboundedgo`
			serve(conn)
			t.guests[i] = nil
		}()
	}
}

func (e *elastic) RefusalKeptInFlag(in <-chan string, work Work) {
	for message := range in {
		full := false
		if e.count >= e.max {
			full = true
		}
		if !full {
			e.count++
			go work(message)
		}
	}
}

func (t *table) SeatIsLeftFirst(ln net.Listener) {
	for {
		conn, _ := ln.Accept()
		i := t.seat(conn)
		if i < 0 {
			continue
		}
		go func() { // want `unboundedgo`
			t.seats[i] = nil
			conn.Read(nil)
		}()
	}
}
