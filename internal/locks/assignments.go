package locks

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// An assignment gives a variable, or an element of it, a value.
type assignment struct {
	at     ast.Node   // the statement, or the call that runs it
	in     *code.Func // holds the statement
	target ast.Expr
	value  ast.Expr // nil for one of a call's several results
	once   bool     // at is a call of Once.Do
}

// initialises reports whether a, which f makes or runs, gives the variable that
// f reads a value that is not zero.
func (x *Index) initialises(f *code.Func, a assignment, read ast.Expr) bool {
	v := x.pkg.Ref(a.target).Var
	if v == nil || v != x.pkg.Ref(read).Var || code.IsLocal(v) && x.pkg.DeclaredIn(v, a.in.Body) || a.value != nil && x.isZero(a.value) {
		return false
	}
	// Another declared function has its own names for the variable's owner.
	return a.in != f && a.in.Obj != nil || x.pkg.PathOf(a.target) == x.pkg.PathOf(read)
}

// assignments returns what f assigns, by the variable's spelling and in source
// order: itself, through Once.Do, or by a call under a
// repeated check.
func (x *Index) assignments(f *code.Func, tests []test, onces []*ast.CallExpr) map[string][]assignment {
	assigned := map[string][]assignment{}
	add := func(a assignment) {
		name := variableName(a.target)
		assigned[name] = append(assigned[name], a)
	}
	x.eachAssignment(f, add)
	through := func(call *ast.CallExpr, run *code.Func, once bool) {
		if run != nil && len(run.Body.List) <= 4*nearest && !run.IsHuge() {
			x.eachAssignment(run, func(a assignment) {
				a.at, a.once = call, once
				add(a)
			})
		}
	}
	for _, once := range onces {
		through(once, x.pkg.Called(&ast.CallExpr{Fun: once.Args[0]}), true)
	}
	for i := 1; i < len(tests); i++ {
		if !sameText(tests[i-1].operand, tests[i].operand) {
			continue
		}
		calls := code.From(f.Calls, tests[i].asked.End(), func(call *ast.CallExpr) ast.Node { return call })
		for _, call := range calls[:min(2, len(calls))] {
			through(call, x.pkg.Declared(x.pkg.Callee(call)), false)
		}
	}
	for _, list := range assigned {
		slices.SortStableFunc(list, func(a, b assignment) int { return int(a.at.Pos() - b.at.Pos()) })
	}
	return assigned
}

func (x *Index) eachAssignment(f *code.Func, yield func(assignment)) {
	code.EachStatement(f.Body.List, func(stmt ast.Stmt, _ []ast.Stmt) {
		assign, ok := stmt.(*ast.AssignStmt)
		if !ok || assign.Tok != token.ASSIGN {
			return
		}
		for i, target := range assign.Lhs {
			if x.isOwn(f, target) {
				continue
			}
			a := assignment{at: stmt, in: f, target: target}
			if len(assign.Rhs) == len(assign.Lhs) {
				a.value = assign.Rhs[i]
			}
			yield(a)
		}
	})
}
