package poolkit

// An agenda is a [container/heap] of entries by due time, and for equal times
// by order of arrival.
type agenda struct {
	entries  []*entry
	arrivals uint64
}

func (a *agenda) first() *entry {
	if len(a.entries) == 0 {
		return nil
	}
	return a.entries[0]
}

func (a *agenda) Len() int { return len(a.entries) }

func (a *agenda) Less(i, j int) bool {
	x, y := a.entries[i], a.entries[j]
	return x.due < y.due || x.due == y.due && x.arrival < y.arrival
}

func (a *agenda) Swap(i, j int) {
	a.entries[i], a.entries[j] = a.entries[j], a.entries[i]
	a.entries[i].position, a.entries[j].position = i, j
}

func (a *agenda) Push(x any) {
	e := x.(*entry)
	a.arrivals++
	e.arrival, e.position = a.arrivals, len(a.entries)
	a.entries = append(a.entries, e)
}

func (a *agenda) Pop() any {
	last := len(a.entries) - 1
	e := a.entries[last]
	a.entries[last] = nil
	a.entries = a.entries[:last]
	e.position = -1
	return e
}
