package workers

import "testing"

func TestEachWorkerHasItsOwnNumber(t *testing.T) {
	gate, to := make(chan struct{}), make(chan int)
	Old(gate, to)
	close(gate)
	if seen := 1<<<-to | 1<<<-to | 1<<<-to; seen != 0b111 {
		t.Errorf("got the set %b", seen)
	}
}
