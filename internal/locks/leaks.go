package locks

import (
	"go/ast"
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
		if f.RunsOnce() && f.Obj.Name() == "main" || x.plainlyBalanced(f) {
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

// plainlyBalanced reports whether the text of f alone shows that each Lock is
// followed by its Unlock. That settles most functions without their graph.
func (x *Index) plainlyBalanced(f *code.Func) bool {
	open := 0
	for _, o := range x.ops[f] {
		if o.action != release {
			open++
		}
	}
	code.EachStatement(f.Body.List, func(stmt ast.Stmt, rest []ast.Stmt) {
		taken := called(stmt, acquire)
		if taken == nil {
			return
		}
		if _, isOp := x.opOf(code.StatementCall(stmt)); !isOp {
			return
		}
		skipped := false
		closed := code.Jumps(rest, func(stmt ast.Stmt) bool { return sameText(called(stmt, release), taken) }, func(ast.Stmt) bool {
			skipped = true
			return false
		})
		if closed && !skipped {
			open--
		}
	})
	return open == 0
}

// called returns the lock on which stmt calls a method with that action, or nil.
func called(stmt ast.Stmt, a action) ast.Expr {
	if call := code.StatementCall(stmt); call != nil {
		if sel, ok := call.Fun.(*ast.SelectorExpr); ok && methodNamed(sel.Sel.Name).action == a {
			return sel.X
		}
	}
	return nil
}

func sameText(a, b ast.Expr) bool {
	switch a := a.(type) {
	case *ast.Ident:
		b, ok := b.(*ast.Ident)
		return ok && a.Name == b.Name
	case *ast.SelectorExpr:
		b, ok := b.(*ast.SelectorExpr)
		return ok && a.Sel.Name == b.Sel.Name && sameText(a.X, b.X)
	}
	return false
}
