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
	t := r.start.task
	isShared := func(o op) bool { return !r.isRanged(o.place.root) && !r.madeIn(o.place, r.scope) }
	bodies := t.funcs
	switch {
	case len(bodies) == 1:
		bodies = slices.Compact([]*code.Func{bodies[0], r.delegate(bodies[0])})
	case len(bodies) == 0 && r.start.leak == nil && len(t.ops) > 0 && t.ops[0].is(isGuard) && isShared(t.ops[0]):
		return flagOf(t.ops[0])
	}
	for _, f := range bodies {
		for _, try := range r.guardsOf(f) {
			if !slices.Contains(t.funcs, f) && !code.IsLocal(try.place.root) || slices.ContainsFunc(r.on(t.ops, try.place, try.kind), isShared) {
				return flagOf(try)
			}
		}
	}
	return nil
}

func flagOf(try op) *Limit { return &Limit{Kind: Flag, Name: try.place.String(), place: try.place} }

// guardsOf returns the tries that f makes before any work, and that let it leave with none done.
func (b *builder) guardsOf(f *code.Func) (guards []op) {
	ops := b.ops(f)
	for _, try := range ops {
		if try.isAny(opBlock, opCall, opInvoke, opWait) && !try.is(isDeferred|isGuessed) {
			break
		}
		if !try.is(isKeyed) && b.mayTurnAway(try, ops) && b.canSkipWork(f, try) {
			guards = append(guards, try)
		}
	}
	return guards
}

// guardEffects stands for f in a summary, if f turns away a second caller: its guard, and then its work.
func (b *builder) guardEffects(f *code.Func) []effect {
	if !b.beginsWithTry(f) {
		return nil
	}
	for _, try := range b.guardsOf(f) {
		if slot := f.Slot(try.place.root); slot != code.NoSlot || !code.IsLocal(try.place.root) {
			return []effect{{op{kind: opCheck, flags: isGuard, place: try.place}, code.NoSlot, slot}, {op{kind: opBlock}, code.NoSlot, code.NoSlot}}
		}
	}
	return nil
}

// beginsWithTry spares most functions a reading: a guard is an early exit on a lock or an atomic, among the first statements.
func (b *builder) beginsWithTry(f *code.Func) bool {
	const opening = 3
	locks := false
	for _, stmt := range f.Body.List[:min(opening, len(f.Body.List))] {
		switch stmt := stmt.(type) {
		case *ast.ExprStmt:
			locks = locks || callIn(stmt.X) != nil && code.CalledName(callIn(stmt.X)) == "Lock"
		case *ast.DeferStmt:
			locks = false // the lock is held throughout, so a second caller waits
		case *ast.SelectStmt:
			return f.Sends
		case *ast.IfStmt:
			test := stmt.Cond
			if not, ok := test.(*ast.UnaryExpr); ok {
				test = not.X
			}
			if b.givesUp(stmt.Body) && (locks || callIn(test) != nil && hasWord(code.CalledName(callIn(test)), "try", "swap")) {
				return true
			}
		}
	}
	return false
}

// mayTurnAway reports whether try, one of ops, asks without waiting for something that ops hold for a while.
func (b *builder) mayTurnAway(try op, ops []op) bool {
	decides := func() bool { return try.is(isDecisive) && (try.depth == 0 || b.isEarlyExit(try.node)) }
	switch {
	case try.is(isGuard):
		return true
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
