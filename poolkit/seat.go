package poolkit

import (
	"runtime"
	"runtime/debug"
	"strings"
)

// A goroutine is seated while it holds one of a pool's places, as a worker or a
// borrower. Group.Go is given no context, so this is how it tells a member, which
// must not wait for room, from a caller outside the pool, which must. Counting
// cannot: a busy worker and a blocked outsider look just like a blocked member.

// A goroutineID is a goroutine's number, which Go gives only in tracebacks.
type goroutineID string

// shallowID identifies the calling goroutine, in time that grows with its stack.
func shallowID() goroutineID {
	var header [32]byte
	id, _, _ := strings.Cut(strings.TrimPrefix(string(header[:runtime.Stack(header[:], false)]), "goroutine "), " ")
	return goroutineID(id)
}

// callerID identifies the calling goroutine, however deep it has recursed, by
// asking a new one who created it.
func callerID() goroutineID {
	traceback := make(chan []byte, 1)
	//poolvet:ignore rawgo it is joined at once, and runs no task
	go func() { traceback <- debug.Stack() }()
	// Cut the header off first: it may show pprof labels, which hold any text.
	_, frames, _ := strings.Cut(string(<-traceback), "\ncreated by ")
	_, creator, _ := strings.Cut(frames, " in goroutine ")
	id, _, _ := strings.Cut(creator, "\n")
	return goroutineID(id)
}

// seat records that goroutine id runs tasks on h, until it calls leave.
func (p *Pool) seat(id goroutineID, h *host) (leave func()) {
	outer, nested := p.seats.Swap(id, h)
	return func() {
		if nested {
			p.seats.Store(id, outer)
		} else {
			p.seats.Delete(id)
		}
	}
}

// seatOf returns the host that goroutine id runs tasks on, or nil.
func (p *Pool) seatOf(id goroutineID) *host {
	seated, _ := p.seats.Load(id)
	h, _ := seated.(*host)
	return h
}
