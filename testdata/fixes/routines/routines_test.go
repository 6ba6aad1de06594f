package routines

import "testing"

// These tests pass before the fixes, and after them.

func TestOperandsAreEvaluatedAtTheStart(t *testing.T) {
	count := 0
	next := func() int { count++; return count }
	for name, start := range map[string]func(<-chan struct{}, chan<- int){
		"Reassigned": Reassigned,
		"SameName":   SameName,
		"Spread":     func(gate <-chan struct{}, to chan<- int) { Spread(gate, to, []int{1, 2}) },
		"InOrder":    func(gate <-chan struct{}, to chan<- int) { InOrder(gate, to, next); count = 10 },
	} {
		gate, to := make(chan struct{}), make(chan int)
		start(gate, to)
		close(gate)
		if first, second := <-to, <-to; first != 1 || second != 2 {
			t.Errorf("%s sent %d and %d", name, first, second)
		}
	}
}

func TestResultIsCopied(t *testing.T) {
	gate, to := make(chan struct{}), make(chan int)
	Result(gate, to)
	if close(gate); <-to != 0 {
		t.Error("the goroutine saw the returned value")
	}
}

func TestReceiverIsEvaluatedAtTheStart(t *testing.T) {
	to := make(chan string)
	(&Server{peer: &Peer{"first"}}).Field(to)
	ValueReceiver(to)
	if a, b := <-to, <-to; a != "first" || b != "first" {
		t.Errorf("got %s and %s", a, b)
	}
}

func TestPanicsStayWhereTheyWere(t *testing.T) {
	to := make(chan any)
	if Recovers(to); <-to != "caught" {
		t.Error("the task did not recover")
	}
	defer func() {
		if recover() == nil {
			t.Error("the starter did not panic")
		}
	}()
	NilInterface(nil)
}
