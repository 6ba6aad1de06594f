package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// counter finds a number that is compared with a bound before the start, and
// changed for each goroutine.
func (r *round) counter() *Limit {
	for _, test := range r.candidates(opCompare) {
		if r.isGauge(test) {
			return &Limit{Kind: Counter, Name: test.place.String(), Size: test.bound, place: test.place}
		}
		if !r.isChanged(test.place, opInc, opDec, opPush, opPop) && test.place.Var != goroutineCount || r.isPrivateCount(test) {
			continue
		}
		limit := &Limit{Kind: Counter, Name: test.place.String(), Size: test.bound, place: test.place}
		if test.place.Var == goroutineCount && r.isHeeded(test) {
			return limit
		}
		change, changes := r.change(test.place)
		switch {
		case !changes:
		case r.slides(test, change):
			return limit
		case !r.isHeeded(test):
			if r.has(r.start.task.ops, test.place, change.kind.opposite()) {
				r.suspect(OnlyCounts, test.place)
			}
		case test.depth == 0 && (r.inputOf(test.bound) != nil || change.kind == opDec && r.inputOf(test.place.Expr) != nil):
		case change.kind == opPop && !r.isFreeList(test):
		case r.isFlushed(test, change), r.isUndone(test, change), r.isThreshold(test, change), !r.countsGoroutines(test, change):
		case test.is(isKeyed), r.isRanged(test.place.root):
			r.suspect(PerKey, test.place)
		case r.isAtMostOne(test.bound) && change.isAny(opInc, opPush) && !test.is(isAwaited):
			return &Limit{Kind: Flag, Name: limit.Name, place: test.place}
		case r.isZero(test.bound) && change.isAny(opInc, opPush):
		default:
			return limit
		}
	}
	return nil
}

func (b *builder) isZero(expr ast.Expr) bool {
	n, known := b.Int(expr)
	return known && n == 0
}

// isPrivateCount reports whether test is of a number that each round has anew,
// or that only says how many rounds there are.
func (r *round) isPrivateCount(test op) bool {
	v := test.place.Var
	if loop, ok := r.loop.(*ast.ForStmt); ok && loop.Cond != nil && code.Within(test.node, loop.Cond) {
		if counter, _ := r.builder.counter(loop); counter != nil && counter == v {
			return true
		}
	}
	if v != nil && isBytes(v.Type()) {
		return true
	}
	return code.IsLocal(v) && (r.madeIn(test.place, r.scope) || r.loop == nil && isCopied(v) && r.DeclaredIn(v, r.scope))
}

// isGauge reports whether test holds a shared count to a bound that is named as
// one, while the count is kept somewhere out of reach.
func (r *round) isGauge(test op) bool {
	v := test.place.Var
	if r.loop == nil || test.depth > 0 || v == nil || code.IsLocal(v) || !namesLimit(test.bound) {
		return false
	}
	return !r.isChanged(test.place, opInc, opDec, opPush, opPop) && r.isHeeded(test) && !r.isRanged(test.place.root) &&
		slices.ContainsFunc(r.Writes(v), func(w code.Write) bool { return w.Kind == code.Updated || w.Kind == code.ElementSet })
}

// namesLimit reports whether bound, or the function that it calls, is named as a limit.
func namesLimit(bound ast.Expr) bool {
	if call, ok := bound.(*ast.CallExpr); ok {
		bound = call.Fun
	}
	return hasWord(code.LastName(bound), "max", "limit")
}

// isChanged is a quick look at whether the round or the task does one of kinds to p.
func (r *round) isChanged(p place, kinds ...opKind) bool {
	return r.has(r.ops, p, kinds...) || r.has(r.start.task.ops, p, kinds...)
}

// change returns how p is changed for each goroutine that is started.
func (r *round) change(p place) (op, bool) {
	for _, kind := range []opKind{opInc, opPush, opDec, opPop} {
		if changes := r.on(r.ops, p, kind); r.accompanies(changes) {
			return changes[0], true
		}
	}
	if inside := r.on(r.start.task.ops, p, opInc); len(inside) > 0 && r.has(r.start.task.ops, p, opDec) {
		return inside[0], true
	}
	return op{}, false
}

// accompanies reports whether one of ops happens whenever the start does.
func (r *round) accompanies(ops []op) bool {
	ops = slices.DeleteFunc(slices.Clone(ops), func(o op) bool { return o.is(isDeferred) })
	if len(ops) == 0 {
		return false
	}
	steps := r.stepsOf(ops)
	end := flow.Is(r.graph.Head(r.loop))
	if r.loop == nil || !r.madeIn(ops[0].place, r.start.Func.Node) {
		end = end.Or(flow.Returns) // the function's own count does not matter once it returns
	}
	return steps(r.step) || r.approach.Always(steps) || flow.Find(r.step, end, steps) == nil || slices.ContainsFunc(ops, func(o op) bool {
		// The change and the start may sit under two tests of one decision.
		return r.precedes(o) && r.sharesDecision(o.node)
	})
}

// countsGoroutines tells a count of goroutines from other numbers that are tested
// and changed nearby: their end takes it back, or it changes only with a start.
func (r *round) countsGoroutines(test, change op) bool {
	back := change.kind.opposite()
	if r.has(r.start.task.ops, test.place, back) || r.loop != nil && r.has(r.ops, test.place, back) || test.is(isAwaited) && r.has(r.start.task.ops, test.place, opSet) {
		return true
	}
	step := r.graph.At(change.node)
	if step == nil || change.depth > 1 || change.isSpent() {
		return false
	}
	return r.Gap(change.node, r.start.Node) < thinCode
}

// isFreeList tells a list of spare workers from a list of work, which empties in the same way.
func (r *round) isFreeList(test op) bool {
	for _, other := range r.ops {
		if other.kind == opCompare && other.node == test.node && other.place.Var != test.place.Var && r.has(r.ops, other.place, opPop) {
			return true
		}
	}
	return slices.ContainsFunc(r.on(r.start.task.ops, test.place, opPush), r.isLastWord) && !r.start.task.lasting
}

// slides reports whether test is of a list of the goroutines' results, which gives up its oldest when it is full.
func (r *round) slides(test, change op) bool {
	guard, ok := r.Parent(test.node).(*ast.IfStmt)
	return ok && change.kind == opPush && code.Within(r.start.Node, change.node) && r.inputOf(test.bound) == nil &&
		r.has(r.opsIn(r.start.Func, guard.Body), test.place, opPop)
}

// isUndone reports whether the starter itself takes the change back while the goroutine runs.
func (r *round) isUndone(test, change op) bool {
	joins := r.stepsOf(r.near(r.scope, r.joins))
	byTask := r.has(r.start.task.ops, test.place, change.kind.opposite())
	for _, undo := range r.nearest(r.on(r.ops, test.place, change.kind.opposite())) {
		step := r.graph.At(undo.node)
		if step == nil || undo.node == change.node && !change.is(isPaired) {
			continue
		}
		before := r.graph.Approach(r.loop, step)
		switch {
		case change.is(isPaired), undo.is(isDeferred) && !byTask, before.Has(r.step) && !r.isConditional(undo.node) && !before.Always(joins):
			r.suspect(ReleasedByStarter, test.place)
			return true
		case byTask && r.loop != nil && !before.Has(r.graph.At(test.node)) && !before.Always(joins):
			r.suspect(FreedElsewhere, test.place)
			return true
		}
	}
	// A count that is only ever reset measures a rate.
	if r.loop != nil && !byTask && !r.has(r.ops, test.place, opDec, opPop) && change.kind == opInc && r.has(r.ops, test.place, opSet) && len(r.near(r.scope, r.joins)) == 0 {
		r.suspect(RateOnly, test.place)
		return true
	}
	return false
}

// topsUp recognises a loop that starts as many as are missing: want - have of them, or from have up to want.
func (c *inquiry) topsUp(loop ast.Stmt) (have place, ok bool) {
	count := c.count(loop)
	if count == nil || !code.IsBasic(c.TypeOf(count), types.IsInteger) {
		return have, false
	}
	var candidates []ast.Expr
	for _, origin := range c.Trace(c.Ref(count)).Origins {
		if difference, ok := origin.Expr.(*ast.BinaryExpr); ok && difference.Op == token.SUB {
			candidates = append(candidates, difference.Y)
		}
	}
	if counted, ok := loop.(*ast.ForStmt); ok {
		if init, ok := counted.Init.(*ast.AssignStmt); ok {
			candidates = append(candidates, init.Rhs[0])
		}
	}
	for _, candidate := range candidates {
		if have = c.measured(candidate); have.Var != nil && c.has(c.ops(c.start.Func), have, opInc, opPush, opSet) && !c.madeIn(have, c.start.Func.Node) {
			return have, true
		}
	}
	return have, false
}
