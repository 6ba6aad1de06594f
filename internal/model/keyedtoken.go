package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// isMadeForKey reports whether each round takes the semaphore for a name that its event brings, and that
// nothing screens, from a map which gains one for each new name.
func (r *round) isMadeForKey(take op) bool {
	if r.loop == nil || take.depth > 0 || !code.IsLocal(take.place.Var) || !r.DeclaredIn(take.place.Var, r.loop) || len(r.Writes(take.place.Var)) == 0 {
		return false
	}
	var keys []ast.Expr
	filler := r.start.Func
	switch pick := r.Writes(take.place.Var)[0].Value.Expr.(type) {
	case *ast.IndexExpr:
		keys = []ast.Expr{pick.Index}
	case *ast.CallExpr:
		keys, filler = pick.Args, r.Called(pick)
	}
	isName := func(key ast.Expr) bool {
		return types.Identical(r.TypeOf(key), types.Typ[types.String]) && callIn(r.Resolve(key)) == nil && r.comesFrom(key, r.loop, 0)
	}
	return slices.ContainsFunc(keys, isName) && len(r.gates(r.start.Node, r.loop).tests) == 0 &&
		slices.ContainsFunc(r.Trace(take.place.Ref).Vars, func(table *types.Var) bool { return r.isFilledIn(table, filler) })
}

// isFilledIn reports whether table is a map with no cap that outlasts f, and that f adds to.
func (b *builder) isFilledIn(table *types.Var, f *code.Func) bool {
	_, isMap := code.Shape(table.Type()).(*types.Map)
	return isMap && !code.IsLocal(table) && !b.isCapped(table) && !b.IsBusy(table) &&
		slices.ContainsFunc(b.Writes(table), func(w code.Write) bool { return w.Kind == code.ElementSet && b.Enclosing(w.Node) == f })
}
