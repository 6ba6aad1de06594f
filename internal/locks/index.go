// Package locks answers which locks are held where, and finds the two faults
// that follow from the answer: an exit that keeps a lock, and a check made
// outside one.
package locks

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// An Index holds the lock calls of a package. It is built from their text alone,
// which settles most functions; types and graphs are consulted when asked.
type Index struct {
	pkg        *code.Package
	users      []*code.Func // those that spell an op, in source order
	spelled    map[*code.Func][]op
	real       map[*code.Func][]op // see ops
	functions  map[*code.Func]*function
	unfollowed map[*code.Func]ast.Node // see firstUnfollowed
	found      *helpers                // see helpers
}

// New indexes the lock calls of pkg.
func New(pkg *code.Package) *Index {
	x := &Index{
		pkg:        pkg,
		spelled:    map[*code.Func][]op{},
		real:       map[*code.Func][]op{},
		functions:  map[*code.Func]*function{},
		unfollowed: map[*code.Func]ast.Node{},
	}
	for _, f := range pkg.Funcs {
		if ops := spelledOps(f); ops != nil {
			x.users, x.spelled[f] = append(x.users, f), ops
		}
	}
	return x
}

// ops returns the ops of f, in source order.
func (x *Index) ops(f *code.Func) []op {
	ops, known := x.real[f]
	if !known && x.spelled[f] != nil {
		ops = slices.DeleteFunc(slices.Clone(x.spelled[f]), func(o op) bool { return !x.isReal(o) })
		x.real[f] = ops
	}
	return ops
}

// Taken returns the locks that f itself waits for, each once.
func (x *Index) Taken(f *code.Func) (taken []Lock) {
	for _, o := range x.ops(f) {
		if o.action != acquire || len(taken) == mostLocks {
			continue
		}
		lock := x.lockOf(o.selector())
		if !slices.ContainsFunc(taken, func(l Lock) bool { return l.Path == lock.Path && l.Shared == lock.Shared }) {
			taken = append(taken, lock)
		}
	}
	return taken
}
