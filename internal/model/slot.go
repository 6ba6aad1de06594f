package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// slot finds a table in which a helper seats each goroutine or refuses it, and whose entry the goroutine clears.
func (r *round) slot() *Limit {
	for _, claim := range r.ops {
		if claim.depth == 0 || !r.setsEntry(claim) || !r.precedes(claim) || r.has(r.ops, claim.place, opPush) || !r.isShared(claim.place) {
			continue
		}
		if r.isHeeded(op{node: claim.node}) && slices.ContainsFunc(r.on(r.start.task.ops, claim.place, opSet), r.setsEntry) {
			return &Limit{Kind: Counter, Name: claim.place.Var.Name(), place: claim.place}
		}
	}
	return nil
}

// setsEntry reports whether o gives a value to one element of an array or a slice.
func (b *builder) setsEntry(o op) bool {
	entry, ok := o.place.Expr.(*ast.IndexExpr)
	if !ok || o.kind != opSet || o.place.Var == nil {
		return false
	}
	_, isArray := code.Shape(b.TypeOf(entry.X)).(*types.Array)
	return isArray || code.IsSlice(b.TypeOf(entry.X))
}
