package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// replacement finds a start, or a task, that first ends the goroutine which it takes over from.
func (r *round) replacement() *Limit {
	for _, stop := range r.start.task.ops {
		if stop.kind == opCancel && !stop.is(isKeyed|isDeferred) && r.has(r.start.task.ops, stop.place, opSet) {
			return &Limit{Kind: Flag, Name: stop.place.String(), place: stop.place}
		}
	}
	for _, stop := range r.ops {
		if !stop.isAny(opClose, opCancel, opStop) || stop.is(isKeyed) || !r.precedes(stop) || r.keyed(stop.place.Expr) != 0 || r.isRanged(stop.place.root) || r.madeIn(stop.place, r.scope) {
			continue
		}
		if r.ends(stop) && (stop.kind != opStop || r.isReplaced(stop.place, r.scope)) && r.approach.Always(r.stepsOf([]op{stop})) {
			return &Limit{Kind: Flag, Name: stop.place.String(), place: stop.place}
		}
	}
	return nil
}

// succession finds a start that serves the newest of a series, such as of connections.
// The round keeps that one in a seat, and closes the one that was there.
func (r *round) succession() *Limit {
	var stops, stores []op
	for _, stop := range r.ops {
		if stop.kind != opStop || !r.precedes(stop) {
			continue
		}
		if seated := r.seatings(r.seatOf(stop.place), stop); len(seated) > 0 {
			stops, stores = append(stops, stop), append(stores, seated...)
		}
	}
	if len(stops) == 0 || r.start.task.endless || !r.approach.Always(r.stepsOf(stops)) || !r.accompanies(stores) {
		return nil
	}
	return &Limit{Kind: Flag, Name: stores[0].place.String(), place: stores[0].place}
}

// seatOf returns the variable that p is or was copied from, if all rounds share it.
func (r *round) seatOf(p place) place {
	if r.isOwn(p.Var) {
		definition, _ := r.Definition(p.Var)
		p = r.place(definition)
	}
	if p.Var == nil || r.isOwn(p.root) || r.keyed(p.Expr) != 0 {
		return place{}
	}
	return p
}

// isOwn reports whether each round has a v of its own. A function's receiver is taken to be the same in each.
func (r *round) isOwn(v *types.Var) bool {
	return code.IsLocal(v) && r.DeclaredIn(v, r.scope) && v.Kind() != types.RecvVar
}

// seatings returns where the round, or the helper behind stop, puts what the goroutine serves in seat.
func (r *round) seatings(seat place, stop op) (stores []op) {
	if seat.Var == nil {
		return nil
	}
	call, isCall := stop.node.(*ast.CallExpr)
	isServed := func(v *types.Var) bool { return r.isOwn(v) && slices.Contains(r.start.task.owners, v) }
	for _, write := range r.Writes(seat.Var) {
		switch {
		case write.Kind != code.Assigned || !slices.ContainsFunc(r.Trace(write.Value).Vars, isServed):
		case code.Within(write.Node, r.scope) && r.Enclosing(write.Node) == r.start.Func:
			stores = append(stores, op{place: seat, node: write.Node})
		case isCall && r.Enclosing(write.Node) == r.Called(call) && !r.isConditional(write.Node):
			stores = append(stores, op{place: seat, node: stop.node})
		}
	}
	return stores
}
