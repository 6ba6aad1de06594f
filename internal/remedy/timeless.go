package remedy

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// isTimeless reports whether expr means the same in a closure that runs later as it does at stmt.
func (p *patch) isTimeless(expr ast.Expr, stmt *ast.GoStmt) bool {
	if tv := p.Info.Types[expr]; tv.Value != nil || tv.IsNil() {
		return true
	}
	switch e := ast.Unparen(expr).(type) {
	case *ast.FuncLit:
		return true
	case *ast.Ident:
		v, isVar := p.Info.Uses[e].(*types.Var)
		return !isVar || p.isSettled(v, stmt)
	case *ast.UnaryExpr:
		_, isName := ast.Unparen(e.X).(*ast.Ident)
		return e.Op == token.AND && isName
	case *ast.IndexExpr:
		return p.Info.Types[e.Index].IsType() && p.isTimeless(e.X, stmt)
	case *ast.IndexListExpr:
		return p.isTimeless(e.X, stmt)
	case *ast.SelectorExpr:
		return p.isTimelessSelector(e, stmt)
	}
	return false
}

func (p *patch) isTimelessSelector(e *ast.SelectorExpr, stmt *ast.GoStmt) bool {
	selection := p.Info.Selections[e]
	if selection == nil {
		_, isFunc := p.Info.Uses[e.Sel].(*types.Func)
		return isFunc
	}
	if selection.Kind() != types.MethodVal {
		return selection.Kind() == types.MethodExpr
	}
	// Only a pointer method of the variable itself neither reads memory nor checks for nil.
	receiver, isName := ast.Unparen(e.X).(*ast.Ident)
	if !isName || len(selection.Index()) > 1 || !isPointer(selection.Obj().(*types.Func).Signature().Recv().Type()) {
		return false
	}
	return !isPointer(p.TypeOf(receiver)) || p.isTimeless(receiver, stmt)
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

// isSettled reports whether v keeps, for as long as it lives, the value that it has at stmt.
func (p *patch) isSettled(v *types.Var, stmt *ast.GoStmt) bool {
	if !code.IsLocal(v) || v.Kind() == types.ResultVar || changesInPlace(v.Type()) {
		return false
	}
	// Before Go 1.22, all rounds of a loop share its variables.
	language := p.Info.FileVersions[p.file]
	perRound := language == "" || version.Compare(language, "go1.22") >= 0
	return !slices.ContainsFunc(p.Uses(v), func(use *ast.Ident) bool {
		declares, user := p.Info.Defs[use] == v, p.Parent(use)
		for isParen := true; isParen; {
			if _, isParen = user.(*ast.ParenExpr); isParen {
				user = p.Parent(user)
			}
		}
		switch n := user.(type) {
		case *ast.RangeStmt:
			return !code.Within(use, n.X) && (!declares || !perRound)
		case *ast.AssignStmt:
			return use.Pos() < n.TokPos && !declares && (!perRound || !p.stepsOwnCopy(n, v, stmt))
		case *ast.IncDecStmt:
			return !perRound || !p.stepsOwnCopy(n, v, stmt)
		case *ast.UnaryExpr:
			return n.Op == token.AND
		}
		return false
	})
}

// stepsOwnCopy reports whether change is the post statement of a loop around stmt that declares v, and so acts on the next round's v.
func (p *patch) stepsOwnCopy(change ast.Stmt, v *types.Var, stmt *ast.GoStmt) bool {
	loop, ok := p.Parent(change).(*ast.ForStmt)
	return ok && loop.Post == change && loop.Init != nil && p.DeclaredIn(v, loop.Init) && code.Within(stmt, loop.Body)
}

// changesInPlace reports whether a variable of type t can change through a field, an element or a method.
func changesInPlace(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return true
	}
	if _, isPointer := types.Unalias(t).(*types.Pointer); isPointer {
		return false // a pointer to it has no methods
	}
	_, isTypeParam := types.Unalias(t).(*types.TypeParam)
	return isTypeParam || types.NewMethodSet(types.NewPointer(t)).Len() > types.NewMethodSet(t).Len()
}
