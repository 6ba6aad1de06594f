package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// flag finds state that is tested before the start and changed with it, so that
// the next attempt is turned away.
func (r *round) flag() *Limit {
	for _, test := range r.ops {
		v := test.place.Var
		if test.kind != opCheck || !r.precedes(test) || code.IsLocal(v) && r.DeclaredIn(v, r.scope) && !isPointerParam(v) ||
			!r.isChanged(test.place, opSet) || !r.isHeeded(test) {
			continue
		}
		sets := r.on(r.ops, test.place, opSet)
		switch {
		case code.IsSlice(r.TypeOf(test.place.Expr)) && !r.has(r.start.task.ops, test.place, opSet): // a batch, which it takes
		case r.accompanies(sets) && r.isClearedByStarter(sets):
			r.suspect(ReleasedByStarter, test.place)
		case test.is(isKeyed) && r.has(r.start.task.ops, test.place, opSet):
			r.suspect(PerKey, test.place)
		case !r.accompanies(sets) && !isHeldThroughout(r.on(r.start.task.ops, test.place, opSet)):
		case test.is(isKeyed), r.isRanged(test.place.root):
			r.suspect(PerKey, test.place)
		default:
			return &Limit{Kind: Flag, Name: test.place.String(), place: test.place}
		}
	}
	return nil
}

// isHeldThroughout reports whether a task's sets of a flag mark its running, rather than record a result.
func isHeldThroughout(sets []op) bool {
	return len(sets) > 1 || len(sets) == 1 && sets[0].is(isDeferred)
}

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

// turnedAway finds a goroutine that begins by trying for a flag, a lock or a
// token, and leaves at once without it: those that are refused never pile up.
func (r *round) turnedAway() *Limit {
	bodies := r.start.task.funcs
	if len(bodies) == 1 {
		bodies = slices.Compact([]*code.Func{bodies[0], r.delegate(bodies[0])})
	}
	for _, f := range bodies {
		ops := r.builder.ops(f)
		for _, try := range ops {
			if try.isAny(opBlock, opCall, opInvoke, opWait) && !try.is(isDeferred|isGuessed) {
				break
			}
			tries := try.is(isTry|isPolled) && try.isAny(opLock, opAcquire, opSend) && r.has(ops, try.place, try.kind.opposite()) ||
				try.kind == opCheck && (try.is(isTry) || try.depth == 0 || try.is(isDecisive) && r.isEarlyExit(try.node)) && len(r.on(ops, try.place, opSet)) >= 2
			if !tries {
				continue
			}
			shared := !slices.Contains(r.start.task.funcs, f) && !code.IsLocal(try.place.root) || slices.ContainsFunc(r.on(r.start.task.ops, try.place, try.kind), func(o op) bool {
				return !r.isRanged(o.place.root) && !r.madeIn(o.place, r.scope)
			})
			if shared && !try.is(isKeyed|isLooped) && r.canSkipWork(f, try) {
				return &Limit{Kind: Flag, Name: try.place.String(), place: try.place}
			}
		}
	}
	return nil
}

// isEarlyExit reports whether node is part of the test of an if that gives up.
func (b *builder) isEarlyExit(node ast.Node) bool {
	for parent, child := range b.Ancestors(node) {
		if guard, ok := parent.(*ast.IfStmt); ok {
			return (child == guard.Cond || child == guard.Init) && b.givesUp(guard.Body)
		}
	}
	return false
}

// delegate returns the function that does the work of f: the one that it only calls, or else f.
func (b *builder) delegate(f *code.Func) *code.Func {
	for range deepestOp {
		if len(f.Body.List) != 1 {
			break
		}
		call := code.StatementCall(f.Body.List[0])
		if call == nil {
			break
		}
		callee := b.Called(call)
		if callee == nil {
			break
		}
		f = callee
	}
	return f
}

// canSkipWork reports whether f can return from before try with none of its work done.
func (b *builder) canSkipWork(f *code.Func, try op) bool {
	works := func(s *flow.Step) bool {
		return slices.ContainsFunc(b.opsAt(f, s), func(o op) bool { return o.node != try.node && o.isAny(opBlock, opCall, opInvoke) && !o.is(isDeferred) })
	}
	return flow.Find(b.Graph(f).Entry, flow.Returns, works) != nil
}

// isClearedByStarter reports whether the starter sets the flag and defers a second set.
func (r *round) isClearedByStarter(sets []op) bool {
	return slices.ContainsFunc(sets, func(o op) bool { return o.is(isDeferred) && o.depth == 0 }) && !r.has(r.start.task.ops, sets[0].place, opSet)
}
