package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/locks"
)

// backpressure finds a lock that each round takes, and under which the goroutine does all its work.
// One that stalls then stalls its starter.
func (r *round) backpressure() *Limit {
	for _, lock := range r.ops {
		if lock.kind == opLock && !lock.is(isTry) && r.isShared(lock.place) && r.worksUnder(lock.place) && r.approach.Always(r.stepsOf(r.alike(lock))) {
			return flagOf(lock)
		}
	}
	return nil
}

// worksUnder reports whether the task has work to do, and holds the starter's lock for all of it.
func (r *round) worksUnder(lock place) (works bool) {
	t := r.start.task
	if len(t.funcs) != 1 || t.dynamic || lock.Var == nil || !r.isSameOwner(lock) {
		return false
	}
	for _, o := range r.builder.ops(t.funcs[0]) {
		if !takesTime(o) && o.kind != opCall {
			continue
		}
		if works = slices.ContainsFunc(r.Locks().Held(o.node), func(held locks.Lock) bool { return held.Var == lock.Var }); !works {
			break
		}
	}
	return works
}

// isSameOwner reports whether the task is given the variable through which the starter reaches lock.
func (r *round) isSameOwner(lock place) bool {
	return !code.IsLocal(lock.root) || slices.ContainsFunc(r.Reads(lock.root), func(read ast.Expr) bool { return code.Within(read, r.start.Node) })
}
