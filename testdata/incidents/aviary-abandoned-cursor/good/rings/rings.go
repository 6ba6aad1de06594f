// Package rings holds the register of ring codes.
package rings

import (
	"iter"
	"slices"
)

// Book is an immutable register.
type Book struct{ codes []string }

// New returns a register of codes.
func New(codes []string) *Book { return &Book{codes: slices.Clone(codes)} }

// All yields every code in order.
func (b *Book) All() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, c := range b.codes {
			if !yield(c) {
				return
			}
		}
	}
}
