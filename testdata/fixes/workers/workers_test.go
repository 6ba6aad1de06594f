package workers

import "testing"

func TestEachWorkerHasItsOwnNumber(t *testing.T) {
	for _, start := range []func(<-chan struct{}, chan<- int){Old, OldRange} {
		gate, to := make(chan struct{}), make(chan int)
		start(gate, to)
		close(gate)
		if seen := 1<<<-to | 1<<<-to | 1<<<-to; seen != 0b111 {
			t.Errorf("got the set %b", seen)
		}
	}
}
