package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// firesOnce reports whether channel, which the case fired of loop receives from, is
// only ever that of a timer which nothing in the loop is sure to set again.
func (b *builder) firesOnce(channel ast.Expr, loop ast.Stmt, fired *ast.CommClause, depth int) bool {
	switch e := b.Strip(channel).(type) {
	case *ast.SelectorExpr:
		if callIn(e.X) != nil {
			return b.firesOnce(e.X, loop, fired, depth)
		}
		return code.IsNamed(b.TypeOf(e.X), "time", "Timer") && !b.isRearmed(b.Ref(e.X).Var, loop, fired)
	case *ast.CallExpr:
		return depth > 0 && hasWord(code.CalledName(e), "after", "timer")
	case *ast.Ident:
		v := b.Ref(e).Var
		return v == nil || depth < deepestOp && !b.isRearmed(v, loop, fired) && !slices.ContainsFunc(b.Writes(v), func(w code.Write) bool {
			return w.Kind != code.Zeroed && !b.firesOnce(w.Value.Expr, loop, fired, depth+1)
		})
	}
	return false
}

// isRearmed reports whether timer, or a variable with its channel, may be set anew whenever it has fired.
func (b *builder) isRearmed(timer *types.Var, loop ast.Stmt, fired *ast.CommClause) bool {
	return !code.IsLocal(timer) || b.DeclaredIn(timer, loop) || slices.ContainsFunc(b.Uses(timer), func(use *ast.Ident) bool {
		method, isMethod := b.Parent(use).(*ast.SelectorExpr)
		set, isAssigned := b.Parent(use).(*ast.AssignStmt)
		isAssigned = isAssigned && !b.Info.Types[set.Rhs[0]].IsNil()
		if !code.Within(use, loop) || !isAssigned && (!isMethod || method.Sel.Name != "Reset") || b.Enclosing(use) != b.Enclosing(loop) {
			return false
		}
		for parent := range b.Ancestors(use) {
			if clause, ok := parent.(*ast.CommClause); ok {
				return clause == fired
			}
		}
		return true
	})
}

// switchesOff reports whether the case fired sets its own channel to nil, and nothing in loop sets it again.
func (b *builder) switchesOff(fired *ast.CommClause, loop ast.Stmt) (off bool) {
	v := b.Ref(receivedFrom(fired.Comm)).Var
	if !code.IsLocal(v) || b.DeclaredIn(v, loop) || len(b.Writes(v)) > mostWrites {
		return false
	}
	for _, w := range b.Writes(v) {
		if code.Within(w.Node, loop) && !b.Info.Types[w.Value.Expr].IsNil() {
			return false
		}
		off = off || b.Parent(w.Node) == fired
	}
	return off
}
