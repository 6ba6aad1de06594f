package poolkit

import "time"

// An agenda is a [container/heap] of entries by due time, and for equal times
// by order of arrival.
type agenda struct {
	lines    []agendaLine
	arrivals uint64
}

// An agendaLine repeats its entry's time, so that comparing fetches no entry.
type agendaLine struct {
	due   time.Duration
	entry *entry
}

func (a *agenda) first() *entry {
	if len(a.lines) == 0 {
		return nil
	}
	return a.lines[0].entry
}

// entries returns a copy, from which entries are cheapest to remove in order.
func (a *agenda) entries() []*entry {
	entries := make([]*entry, len(a.lines))
	for i, line := range a.lines {
		entries[len(entries)-1-i] = line.entry
	}
	return entries
}

func (a *agenda) Len() int { return len(a.lines) }

func (a *agenda) Less(i, j int) bool {
	x, y := a.lines[i], a.lines[j]
	return x.due < y.due || x.due == y.due && x.entry.arrival < y.entry.arrival
}

func (a *agenda) Swap(i, j int) {
	a.lines[i], a.lines[j] = a.lines[j], a.lines[i]
	a.lines[i].entry.position, a.lines[j].entry.position = i, j
}

func (a *agenda) Push(x any) {
	e := x.(*entry)
	a.arrivals++
	e.arrival, e.position = a.arrivals, len(a.lines)
	a.lines = append(a.lines, agendaLine{e.due, e})
}

func (a *agenda) Pop() any {
	last := len(a.lines) - 1
	e := a.lines[last].entry
	a.lines[last] = agendaLine{}
	a.lines = a.lines[:last]
	e.position = -1
	return e
}
