package poolkit

import (
	"math/rand/v2"
	"testing"
)

// Lengths wander across several pages, and levels come and go.
func TestRankingKeepsEachPrioritysOrderAcrossPages(t *testing.T) {
	const priorities, capacity = 3, 10 * pageSize
	random := rand.New(rand.NewPCG(1, 2))
	r := ranking{capacity: capacity}
	var pushed, removed [priorities]int // job n of priority p is numbered n × priorities + p
	check := func(j job) {
		n, priority := int(j.queuedAt)/priorities, int(j.queuedAt)%priorities
		if n != removed[priority] {
			t.Fatalf("priority %d gave job %d, want %d", priority, n, removed[priority])
		}
		removed[priority]++
	}
	for step := range 20_000 {
		filling := step/500%2 == 0
		switch roll, priority := random.IntN(10), random.IntN(priorities); {
		case roll == 0:
			if j, ok := r.evict(int8(priority)); ok {
				check(j)
			}
		case roll < 3 || filling && roll < 8:
			if r.push(numbered(pushed[priority]*priorities+priority), int8(priority)) {
				pushed[priority]++
			}
		default:
			if j, ok := r.pop(); ok {
				check(j)
			}
		}
	}
	for _, j := range r.drain() {
		check(j)
	}
	if pushed != removed {
		t.Errorf("pushed %v, but removed %v", pushed, removed)
	}
}
