package model

import (
	"go/ast"
	"go/constant"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// flag finds state that is tested before the start and changed with it, so that
// the next attempt is turned away.
func (r *round) flag() *Limit {
	for _, test := range r.candidates(opCheck) {
		v := test.place.Var
		if code.IsLocal(v) && r.DeclaredIn(v, r.scope) && !isPointerParam(v) || r.isInCopy(test.place) ||
			!r.isChanged(test.place, opSet) || !r.isHeeded(test) {
			continue
		}
		sets := r.on(r.ops, test.place, opSet)
		switch {
		case code.IsSlice(r.TypeOf(test.place.Expr)) && !r.has(r.start.task.ops, test.place, opSet): // a batch, which it takes
		case r.accompanies(sets) && r.isClearedByStarter(sets):
			r.suspect(ReleasedByStarter, test.place)
		case r.accompanies(sets) && !test.is(isKeyed) && r.isClearedFirst(test.place):
			r.suspect(ReleasedEarly, test.place)
		case test.is(isKeyed) && r.has(r.start.task.ops, test.place, opSet):
			r.suspect(PerKey, test.place)
		case !r.accompanies(sets) && !isHeldThroughout(r.on(r.start.task.ops, test.place, opSet)):
		case test.is(isKeyed), r.isRanged(test.place.root):
			r.suspect(PerKey, test.place)
		default:
			return flagOf(test)
		}
	}
	return nil
}

// flagOf returns the limit of one at a time that the place of o keeps.
func flagOf(o op) *Limit { return &Limit{Kind: Flag, Name: o.place.String(), place: o.place} }

// isInCopy reports whether p is a field of a struct that the start's function gets by value and does
// not return, so that no other call sees it change.
func (r *round) isInCopy(p place) bool {
	field, ok := p.Expr.(*ast.SelectorExpr)
	if !ok || r.loop != nil || r.start.Func.Slot(p.root) == code.NoSlot || r.Ref(field.X).Var != p.root || r.Info.Selections[field] == nil {
		return false
	}
	return !r.Info.Selections[field].Indirect() && isCopied(p.Var) && code.Within(field, r.scope) &&
		!slices.ContainsFunc(r.Returned(r.start.Func, 0), func(result code.Ref) bool { return result.Var == p.root })
}

// isHeldThroughout reports whether a task's sets of a flag mark its running, rather than record a result.
func isHeldThroughout(sets []op) bool {
	return len(sets) > 1 || len(sets) == 1 && sets[0].is(isDeferred)
}

// isClearedByStarter reports whether the starter sets the flag and defers a second set.
func (r *round) isClearedByStarter(sets []op) bool {
	return slices.ContainsFunc(sets, func(o op) bool { return o.is(isDeferred) && o.depth == 0 }) && !r.has(r.start.task.ops, sets[0].place, opSet)
}

// isClearedFirst reports whether the task sets the flag p back before it has waited for anything, and then works under no lock.
func (r *round) isClearedFirst(p place) bool {
	t := r.start.task
	if len(t.funcs) != 1 || t.dynamic || t.lasting || !r.has(t.ops, p, opSet) {
		return false
	}
	ops := r.builder.ops(t.funcs[0])
	work := slices.IndexFunc(ops, takesTime)
	if work < 0 || ops[work].kind == opSend || r.has(ops[work:], p, opSet) || slices.ContainsFunc(ops, func(o op) bool { return o.is(isDeferred) && o.isAny(opSet, opUnlock) }) {
		return false
	}
	return !slices.ContainsFunc(ops[:work], func(o op) bool { return o.kind == opLock && !r.has(ops[:work], o.place, opUnlock) }) &&
		!slices.ContainsFunc(r.on(ops, p, opSet), func(set op) bool {
			return set.depth > 0 || !r.setsZero(set) || r.isConditional(set.node) || r.LoopAround(set.node) != nil || r.followsCall(set.node)
		})
}

// followsCall reports whether the function of node has called anything but a lock or a logger by then.
func (b *builder) followsCall(node ast.Node) bool {
	return slices.ContainsFunc(b.Enclosing(node).Calls, func(call *ast.CallExpr) bool {
		return call.End() <= node.Pos() && code.PackagePath(b.Callee(call)) != "sync" && !onlyLogs(call)
	})
}

// setsZero reports whether set is an assignment or an atomic store of false or 0.
func (b *builder) setsZero(set op) bool {
	var values []ast.Expr
	switch n := set.node.(type) {
	case *ast.AssignStmt:
		values = n.Rhs
	case *ast.CallExpr:
		values = n.Args[max(0, len(n.Args)-1):]
	}
	return len(values) == 1 && (b.isZero(values[0]) || b.Constant(values[0]) == constant.MakeBool(false))
}
