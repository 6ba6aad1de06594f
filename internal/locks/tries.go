package locks

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// IgnoredTries returns the calls of TryLock and TryRLock whose result is dropped,
// though the function goes on. One that ends its function only makes sure that
// the lock is held, by whomever.
func (x *Index) IgnoredTries() (calls []*ast.CallExpr) {
	for _, f := range x.users {
		for _, o := range x.spelled[f] {
			if o.action == try && x.isReal(o) && x.dropped(o.call) && !x.ends(f, o.call) {
				calls = append(calls, o.call)
			}
		}
	}
	return calls
}

// ends reports whether call is deferred, or is the last statement of a deferred literal.
func (x *Index) ends(f *code.Func, call *ast.CallExpr) bool {
	if literal, ok := f.Node.(*ast.FuncLit); ok && x.pkg.Parent(call) == f.Body.List[len(f.Body.List)-1] {
		call = x.pkg.CallOf(literal)
	}
	return call != nil && x.timing(call.Fun, try) == promise
}

func (x *Index) dropped(call *ast.CallExpr) bool {
	expr := x.pkg.Whole(call)
	switch parent := x.pkg.Parent(expr).(type) {
	case *ast.ExprStmt, *ast.GoStmt, *ast.DeferStmt:
		return true
	case *ast.AssignStmt:
		target, ok := parent.Lhs[max(0, slices.Index(parent.Rhs, expr))].(*ast.Ident)
		return ok && target.Name == "_"
	}
	return false
}
