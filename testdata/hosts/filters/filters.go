// Package filters has each way of hiding a finding, and near misses.
package filters

func Directives() {
	go println() //poolvet:ignore rawgo on the line
	//poolvet:ignore rawgo
	go println()
	//poolvet:ignore fanout suppresses nothing
	go println()
}

func Nolint() { //nolint:poolvet // this line only
	go println()
	go println() //nolint:poolvet
	go println() //nolint:errcheck
	go println() // nolint
	go println() //nolint:all
	go println() //nolint:errcheck, Poolvet // both
	//nolint:poolvet
	if true {
		go println()
	}
	//nolint:poolvet

	go println()
}

// NolintFunction has a doc comment.
//
//nolint:poolvet
func NolintFunction() {
	go println()
}
