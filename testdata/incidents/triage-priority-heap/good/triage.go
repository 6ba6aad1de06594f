// Package triage reads scans, the most urgent first.
package triage

import (
	"container/heap"
	"sync"
)

// Scan awaits a report.
type Scan struct {
	Urgency int
	Image   []byte
}

type byUrgency []Scan

func (h byUrgency) Len() int           { return len(h) }
func (h byUrgency) Less(i, j int) bool { return h[i].Urgency > h[j].Urgency }
func (h byUrgency) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *byUrgency) Push(x any)        { *h = append(*h, x.(Scan)) }
func (h *byUrgency) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// Desk orders the scans.
type Desk struct {
	ready   *sync.Cond
	waiting byUrgency
	seats   chan struct{}
}

// Open starts a desk that reports on scans.
func Open(report func(Scan)) *Desk {
	d := &Desk{ready: sync.NewCond(new(sync.Mutex))}
	d.seats = make(chan struct{}, 200)
	go func() {
		for {
			report(d.next())
		}
	}()
	return d
}

// Admit takes scans until the channel closes.
func (d *Desk) Admit(scans <-chan Scan) {
	for s := range scans {
		d.seats <- struct{}{}
		d.ready.L.Lock()
		heap.Push(&d.waiting, s)
		d.ready.L.Unlock()
		d.ready.Signal()
	}
}

func (d *Desk) next() Scan {
	d.ready.L.Lock()
	defer d.ready.L.Unlock()
	for d.waiting.Len() == 0 {
		d.ready.Wait()
	}
	s := heap.Pop(&d.waiting).(Scan)
	<-d.seats
	return s
}
