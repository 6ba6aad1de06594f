//go:build go1.21

package workers

func report(id int, gate <-chan struct{}, to chan<- int) {
	for range gate {
	}
	to <- id
}

// Old has one variable for all its rounds, as the file is of Go 1.21.
func Old(gate <-chan struct{}, to chan<- int) {
	for i := 0; i < 3; i++ {
		go report(i, gate, to)
	}
}

func OldRange(gate <-chan struct{}, to chan<- int) {
	for _, id := range [3]int{0, 1, 2} {
		go report(id, gate, to)
	}
}
