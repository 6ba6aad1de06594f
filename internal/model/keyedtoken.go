package model

import (
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// isMadeForKey reports whether each round picks the semaphore of take from a map that gains one for each new key.
func (r *round) isMadeForKey(take op) bool {
	if root := take.place.root; r.keyed(take.place.Expr) == 0 && take.depth == 0 && (root == nil || !r.DeclaredIn(root, r.scope)) {
		return false
	}
	return slices.ContainsFunc(r.Trace(take.place.Ref).Vars, r.growsOnDemand)
}

// growsOnDemand reports whether table is a map of names that is given whatever key it lacks. Keys of
// any other type, such as a priority, are taken to be few.
func (b *builder) growsOnDemand(table *types.Var) bool {
	t, ok := code.Shape(table.Type()).(*types.Map)
	if !ok || code.IsLocal(table) || !types.Identical(t.Key(), types.Typ[types.String]) || b.isCapped(table) {
		return false
	}
	return slices.ContainsFunc(b.Writes(table), func(w code.Write) bool {
		return w.Kind == code.ElementSet && b.isConditional(w.Node) && b.LoopAround(w.Node) == nil
	})
}
