package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// turnedAway finds a goroutine that begins by trying for a flag, a lock, a token or a
// place in a count, and leaves at once without it: those that are refused never pile up.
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
			if !r.mayTurnAway(try, ops) {
				continue
			}
			shared := !slices.Contains(r.start.task.funcs, f) && !code.IsLocal(try.place.root) || slices.ContainsFunc(r.on(r.start.task.ops, try.place, try.kind), func(o op) bool {
				return !r.isRanged(o.place.root) && !r.madeIn(o.place, r.scope)
			})
			if shared && !try.is(isKeyed) && r.canSkipWork(f, try) {
				return &Limit{Kind: Flag, Name: try.place.String(), place: try.place}
			}
		}
	}
	return nil
}

// mayTurnAway reports whether try, one of ops, asks without waiting for something that ops hold for a while.
func (b *builder) mayTurnAway(try op, ops []op) bool {
	decides := func() bool { return try.is(isDecisive) && (try.depth == 0 || b.isEarlyExit(try.node)) }
	switch {
	case try.kind == opCompare: // it may be in the loop of a compare-and-swap
		return decides() && !try.is(isAwaited) && !b.isZero(try.bound) && b.has(ops, try.place, opInc) && b.has(ops, try.place, opDec)
	case try.is(isLooped):
		return false
	case try.kind == opCheck:
		return (try.is(isTry) || try.depth == 0 || decides()) && len(b.on(ops, try.place, opSet)) >= 2
	}
	return try.is(isTry|isPolled) && try.isAny(opLock, opAcquire, opSend) && b.has(ops, try.place, try.kind.opposite())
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
