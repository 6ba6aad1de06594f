// Package rings holds the register of ring codes.
package rings

import (
	"slices"
)

// Book is an immutable register.
type Book struct{ codes []string }

// New returns a register of codes.
func New(codes []string) *Book { return &Book{codes: slices.Clone(codes)} }

// All yields every code in order.
func (b *Book) All() <-chan string {
	out := make(chan string)
	go func() { // fault: unboundedgo
		defer close(out)
		for _, c := range b.codes {
			out <- c
		}
	}()
	return out
}
