package locks

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// An assignment gives a variable, or an element of it, a value that is not zero.
type assignment struct {
	at     ast.Node // the statement, or the call that runs it
	target ast.Expr // nil if another function spells it, with its own names
	once   bool     // at is a call of Once.Do
}

// assignments returns what f assigns after its first condition, by variable and
// in source order: itself, through Once.Do, or by a call under a repeated check.
func (x *Index) assignments(f *code.Func, conditions []ast.Expr, onces []*ast.CallExpr) map[*types.Var][]assignment {
	assigned := map[*types.Var][]assignment{}
	x.eachAssigned(f.Body, conditions[0].Pos(), func(v *types.Var, target ast.Expr, stmt ast.Stmt) {
		assigned[v] = append(assigned[v], assignment{at: stmt, target: target})
	})
	through := func(call *ast.CallExpr, run *code.Func, once bool) {
		if run == nil || len(run.Body.List) > 4*nearest {
			return
		}
		x.eachAssigned(run.Body, token.NoPos, func(v *types.Var, target ast.Expr, _ ast.Stmt) {
			if run.Obj != nil {
				target = nil
			}
			assigned[v] = append(assigned[v], assignment{call, target, once})
		})
	}
	for _, once := range onces {
		through(once, x.pkg.Called(&ast.CallExpr{Fun: once.Args[0]}), true)
	}
	for i := 1; i < len(conditions); i++ {
		if !sameText(subject(conditions[i-1]), subject(conditions[i])) {
			continue
		}
		calls := code.From(f.Calls, conditions[i].End(), func(call *ast.CallExpr) ast.Node { return call })
		for _, call := range calls[:min(2, len(calls))] {
			through(call, x.pkg.Declared(x.pkg.Callee(call)), false)
		}
	}
	for _, list := range assigned {
		slices.SortStableFunc(list, func(a, b assignment) int { return int(a.at.Pos() - b.at.Pos()) })
	}
	return assigned
}

// subject returns the field or variable that a simple condition is about.
func subject(condition ast.Expr) ast.Expr {
	switch e := condition.(type) {
	case *ast.UnaryExpr:
		return e.X
	case *ast.BinaryExpr:
		return e.X
	}
	return condition
}

func (x *Index) eachAssigned(body *ast.BlockStmt, from token.Pos, yield func(v *types.Var, target ast.Expr, stmt ast.Stmt)) {
	code.EachStatement(body.List, func(stmt ast.Stmt, _ []ast.Stmt) {
		assign, ok := stmt.(*ast.AssignStmt)
		if !ok || assign.Tok != token.ASSIGN || assign.Pos() < from {
			return
		}
		for i, target := range assign.Lhs {
			v := x.pkg.Ref(target).Var
			local := code.IsLocal(v) && x.pkg.DeclaredIn(v, body)
			if v != nil && !local && (len(assign.Rhs) != len(assign.Lhs) || !x.isZero(assign.Rhs[i])) {
				yield(v, target, stmt)
			}
		}
	})
}
