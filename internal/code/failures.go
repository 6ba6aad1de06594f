package code

import (
	"go/ast"
	"go/token"
	"slices"
)

// Fails reports whether ret, a statement of f, plainly returns an error.
func (p *Package) Fails(f *Func, ret *ast.ReturnStmt) bool {
	results := f.Sig.Results()
	if results.Len() == 0 || !IsError(results.At(results.Len()-1).Type()) {
		return false
	}
	err := results.At(results.Len() - 1)
	if len(ret.Results) > 0 {
		last := p.Strip(ret.Results[len(ret.Results)-1])
		if p.Info.Types[last].IsNil() {
			return false
		}
		if err = p.Ref(last).Var; !IsLocal(err) {
			return ret.Pos() != f.Body.List[len(f.Body.List)-1].Pos() || err != nil && !err.IsField()
		}
	}
	return slices.ContainsFunc(p.Guards(ret), func(guard ast.Expr) bool {
		test, ok := guard.(*ast.BinaryExpr)
		return ok && test.Op == token.NEQ && p.Ref(test.X).Var == err
	})
}

// FailedCall returns the call whose error cond, of the form err != nil, tests, or nil.
func (p *Package) FailedCall(cond ast.Expr) *ast.CallExpr {
	test, ok := cond.(*ast.BinaryExpr)
	if !ok || test.Op != token.NEQ || !IsError(p.TypeOf(test.X)) || !p.Info.Types[test.Y].IsNil() {
		return nil
	}
	failed := test.X
	if v := p.Ref(failed).Var; IsLocal(v) {
		// A write in a branch leaves the error of an earlier call on the other paths.
		if last := p.LastWrite(v, test); last.Node != nil && Within(test, p.Parent(last.Node)) {
			failed = last.Value.Expr
		}
	}
	call, _ := failed.(*ast.CallExpr)
	return call
}

// IsLatent reports whether exit takes an error from a function that does its work and never fails.
// One that only returns is a stub, and says nothing about the code that will replace it.
func (p *Package) IsLatent(exit ast.Node) bool {
	guard, ok := p.Parent(p.Parent(exit)).(*ast.IfStmt)
	if !ok || guard.Body != p.Parent(exit) || p.FailedCall(guard.Cond) == nil {
		return false
	}
	f := p.Called(p.FailedCall(guard.Cond))
	if f == nil {
		return p.waitsForGood(p.FailedCall(guard.Cond))
	}
	if len(f.Body.List) == 1 || f.Sig.Results().At(0).Name() != "" { // a defer can set a named result
		return false
	}
	return !slices.ContainsFunc(p.Returned(f, f.Sig.Results().Len()-1), func(err Ref) bool { return !p.Info.Types[err.Expr].IsNil() })
}

// waitsForGood reports whether call waits for a semaphore, which only its context can fail, with a context that never ends.
func (p *Package) waitsForGood(call *ast.CallExpr) bool {
	if PackagePath(p.Callee(call)) != "golang.org/x/sync/semaphore" {
		return false
	}
	ctx, ok := p.Resolve(call.Args[0]).(*ast.CallExpr)
	return ok && PackagePath(p.Callee(ctx)) == "context" && len(ctx.Args) == 0
}
