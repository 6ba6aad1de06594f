package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// succession finds a loop that serves only its newest connection. It keeps that one in a seat, and closes the one that was there.
func (r *round) succession() *Limit {
	t := r.start.task
	if r.loop == nil || !hasKind(r.ops, opStop) || t.endless || slices.ContainsFunc(t.ops, func(o op) bool { return o.kind == opRecv && serves(o) }) {
		return nil // nothing is closed, or a close would not end it
	}
	stores := slices.DeleteFunc(slices.Clone(r.ops), func(o op) bool { return !r.seats(o) })
	var stops []op
	for _, stop := range r.ops {
		if len(stores) > 0 && stop.kind == opStop && r.precedes(stop) && r.isSure(stop) && r.has(stores, r.original(stop.place), opSet) {
			stops = append(stops, stop)
		}
	}
	if len(stops) == 0 || !r.approach.Always(r.stepsOf(stops)) || !r.accompanies(stores) {
		return nil
	}
	return flagOf(stores[0])
}

// seats reports whether o puts the goroutine's connection in a variable or field that all rounds share.
func (r *round) seats(o op) bool {
	set, ok := r.Parent(o.place.Expr).(*ast.AssignStmt)
	if !ok || o.kind != opSet || !r.isShared(o.place) || !isSameEachTime(o.place.Expr) || !r.isSure(o) {
		return false
	}
	return slices.ContainsFunc(r.Trace(r.Ref(set.Rhs[0])).Vars, func(v *types.Var) bool {
		return r.isRanged(v) && r.isStream(v.Type()) && !code.IsNamed(v.Type(), "os", "File") && slices.Contains(r.start.task.owners, v)
	})
}

// original returns what p is a copy of, if the round made it, or else p.
func (r *round) original(p place) place {
	if definition, ok := r.Definition(p.Var); ok && r.isRanged(p.Var) {
		return r.place(definition)
	}
	return p
}

// isSure reports whether a helper that does o always does it, unless there is nothing to do it to.
func (r *round) isSure(o op) bool {
	if o.depth == 0 {
		return true
	}
	guards := r.Guards(o.place.Expr)
	return len(guards) == 0 || len(guards) == 1 && r.testsForNil(guards[0], o)
}
