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
	isShared := func(o op) bool {
		return r.isShared(o.place) && (!o.is(isGuard) || isSameEachTime(o.place.Expr))
	}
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

// isSameEachTime reports whether owner, which may be nil, is neither looked up nor made by a call.
func isSameEachTime(owner ast.Expr) bool {
	switch e := ast.Unparen(owner).(type) {
	case *ast.SelectorExpr:
		return isSameEachTime(e.X)
	case *ast.CallExpr, *ast.IndexExpr:
		return false
	}
	return true
}

// guardsOf returns the tries that f makes before any work or wait, and that let it leave with none done.
func (b *builder) guardsOf(f *code.Func) []op {
	return b.guards.of(f, func() []op { return b.findGuards(f) })
}

func (b *builder) findGuards(f *code.Func) (guards []op) {
	ops := b.ops(f)
	const opening = 200
	for _, try := range ops[:min(len(ops), opening)] {
		if holdsUp(try) || try.kind == opLock && !try.is(isTry) && b.isHeldToTheEnd(try, ops) {
			break
		}
		if !try.is(isKeyed) && b.mayTurnAway(try, ops) && b.canSkipWork(f, try) {
			guards = append(guards, try)
		}
	}
	return guards
}

// holdsUp reports whether o is work, or a wait, that its function goes through.
func holdsUp(o op) bool {
	return takesTime(o) && !o.is(isDeferred) && (o.kind != opAcquire || !o.is(isTry))
}

func (b *builder) isHeldToTheEnd(lock op, ops []op) bool {
	return lock.depth == 0 && slices.ContainsFunc(b.on(ops, lock.place, opUnlock), func(o op) bool { return o.is(isDeferred) && o.depth == 0 })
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

// mayTurnAway reports whether try, one of ops, asks without waiting for something that ops hold while they work.
func (b *builder) mayTurnAway(try op, ops []op) bool {
	decides := func() bool { return try.is(isDecisive) && (try.depth == 0 || b.isEarlyExit(try.node)) }
	switch {
	case try.is(isGuard): // it covers the call that it stands for, and no more
		return !slices.ContainsFunc(ops, func(o op) bool { return holdsUp(o) && o.node != try.node })
	case try.kind == opCompare:
		return decides() && !try.is(isAwaited) && !b.isZero(try.bound) && !b.isRetried(try) && b.isHeldAtWork(ops, try.place, opInc, opDec)
	case try.is(isLooped):
		return false
	case try.kind == opCheck:
		return (try.is(isTry) || try.depth == 0 || decides()) && b.isHeldAtWork(ops, try.place, opSet, opSet)
	}
	return try.is(isTry|isPolled) && try.isAny(opLock, opAcquire, opSend) && b.isHeldAtWork(ops, try.place, try.kind, try.kind.opposite())
}

// isRetried reports whether try is in a loop that waits. That of a compare-and-swap does not.
func (b *builder) isRetried(try op) bool {
	loop := b.LoopAround(try.node)
	return loop != nil && slices.ContainsFunc(b.opsIn(b.Enclosing(loop), loop), holdsUp)
}

// isHeldAtWork reports whether ops take p before they work, and give it back afterwards. A flag or a token
// may go back before the result is reported; a count that is lowered so early is of something else.
func (b *builder) isHeldAtWork(ops []op, p place, take, give opKind) bool {
	takes, gives := b.on(ops, p, take), b.on(ops, p, give)
	if len(takes) == 0 || len(gives) == 0 || take == give && len(takes) < 2 {
		return false
	}
	work := slices.DeleteFunc(slices.Clone(ops), func(o op) bool { return !holdsUp(o) || b.isOn(o, p) })
	if len(work) == 0 {
		return take != opInc
	}
	covered := work[0]
	for _, o := range work {
		if take == opInc || serves(o) {
			covered = o
		}
	}
	return takes[0].node.Pos() <= work[0].node.Pos() && slices.ContainsFunc(gives, func(o op) bool {
		return o.is(isDeferred) || o.node.Pos() >= covered.node.Pos() && !b.isOnError(o.node)
	})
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
		return slices.ContainsFunc(b.opsAt(f, s), func(o op) bool { return o.node != try.node && holdsUp(o) && !b.isOn(o, try.place) })
	}
	return flow.Find(b.Graph(f).Entry, flow.Returns, works) != nil
}
