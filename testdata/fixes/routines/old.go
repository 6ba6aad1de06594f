//go:build go1.21

package routines

func report(n int, done chan<- int) { done <- n }

// Rounds has one variable for all its rounds, as the file is of Go 1.21.
func Rounds(items []int) {
	done := make(chan int)
	for _, n := range items {
		go report(n, done)
		<-done
	}
}
