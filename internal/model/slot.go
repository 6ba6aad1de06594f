package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// slot finds a table that a helper searches for a free entry before each start, and whose entry the goroutine clears as it ends.
func (r *round) slot() *Limit {
	for _, claim := range r.ops {
		if claim.depth == 0 || r.entryValue(claim) == nil || r.LoopAround(claim.place.Expr) == nil || !r.isShared(claim.place) || !r.clears(claim.place) {
			continue
		}
		if !r.has(r.ops, claim.place, opPush) && r.approach.Always(r.stepsOf([]op{claim})) && r.isHeeded(op{node: claim.node}) {
			return &Limit{Kind: Counter, Name: claim.place.Var.Name(), place: claim.place}
		}
	}
	return nil
}

// clears reports whether the task sets an entry of table to nil or a constant when its work is done.
func (r *round) clears(table place) bool {
	ops := r.start.task.ops
	return slices.ContainsFunc(r.on(ops, table, opSet), func(set op) bool {
		value := r.Info.Types[r.entryValue(set)]
		return (value.IsNil() || value.Value != nil) &&
			(set.is(isDeferred) || !slices.ContainsFunc(ops, func(o op) bool { return holdsUp(o) && o.node != nil && o.node.Pos() > set.node.Pos() }))
	})
}

// entryValue returns what o gives to one element of an array or a slice, or nil.
func (b *builder) entryValue(o op) ast.Expr {
	entry, ok := o.place.Expr.(*ast.IndexExpr)
	if !ok || o.kind != opSet || o.place.Var == nil {
		return nil
	}
	_, isArray := code.Shape(b.TypeOf(entry.X)).(*types.Array)
	if set, ok := b.Parent(entry).(*ast.AssignStmt); ok && (isArray || code.IsSlice(b.TypeOf(entry.X))) {
		return set.Rhs[0]
	}
	return nil
}
