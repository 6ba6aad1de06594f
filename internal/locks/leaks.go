package locks

import (
	"go/token"

	"github.com/poolvet/poolvet/internal/code"
)

// A Leak is an exit that keeps a lock, where other paths release it.
type Leak struct {
	code.Exit
	Lock Lock
}

// Leaks returns the package's leaks, each exit once for each lock.
func (x *Index) Leaks() (leaks []Leak) {
	type place struct {
		pos  token.Pos
		lock set
	}
	for _, f := range x.users {
		if x.plainlyBalanced(f) || f.RunsOnce() && f.Obj.Name() == "main" {
			continue
		}
		fn, seen := x.function(f), map[place]bool{}
		for i, lock := range fn.locks {
			h := newHistory(fn, lock, 1<<i)
			for _, taken := range h.acquires() {
				for _, exit := range h.exits(taken) {
					if at := (place{exit.Node.Pos(), h.bit}); !seen[at] {
						seen[at], lock.Shared = true, taken.shared
						leaks = append(leaks, Leak{exit, lock})
					}
				}
			}
		}
	}
	return leaks
}
