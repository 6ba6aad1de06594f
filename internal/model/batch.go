package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// batch finds a wait that the loop makes after every so many starts.
func (r *round) batch() *Limit {
	if r.loop == nil {
		return nil
	}
	for _, join := range r.ops {
		if join.is(isDeferred) || !r.awaits(join) {
			continue
		}
		for parent := range r.Ancestors(join.node) {
			var cond ast.Expr
			switch p := parent.(type) {
			case *ast.IfStmt:
				cond = p.Cond
			case *ast.ForStmt:
				cond = p.Cond
			}
			if parent == r.loop {
				break
			}
			if size := r.batchSize(cond); size != nil {
				return &Limit{Kind: Batch, Name: join.place.String(), Size: size, place: join.place}
			}
		}
	}
	return nil
}

// batchSize returns the fixed number that cond holds a count of the loop's to, or nil.
func (r *round) batchSize(cond ast.Expr) ast.Expr {
	test, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if !ok {
		return nil
	}
	if test.Op == token.LOR || test.Op == token.LAND {
		return some([]ast.Expr{test.X, test.Y}, r.batchSize)
	}
	size := test.Y
	if remainder, ok := ast.Unparen(test.X).(*ast.BinaryExpr); ok && remainder.Op == token.REM {
		size = remainder.Y
	} else if n, known := r.Int(size); known && n <= 0 {
		return nil
	}
	count := r.measured(test.X).Var
	if count == nil || !code.IsBasic(r.TypeOf(size), types.IsInteger) || r.inputOf(size) != nil || !slices.ContainsFunc(r.Writes(count), func(w code.Write) bool {
		return code.Within(w.Node, r.loop) || w.Node == r.loop
	}) && !r.has(r.ops, place{Var: count}, opInc) {
		return nil
	}
	return size
}
