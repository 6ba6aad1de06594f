package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// counter finds a number that is compared with a bound before the start, and
// changed for each goroutine.
func (r *round) counter() *Limit {
	for _, test := range r.ops {
		if test.kind != opCompare || !r.precedes(test) || !r.isChanged(test.place, opInc, opDec, opPush, opPop) && test.place.Var != goroutineCount || r.isPrivateCount(test) {
			continue
		}
		limit := &Limit{Kind: Counter, Name: test.place.String(), Size: test.bound, place: test.place}
		if test.place.Var == goroutineCount && r.isHeeded(test) {
			return limit
		}
		change, changes := r.change(test.place)
		switch {
		case !changes:
		case !r.isHeeded(test):
			if r.has(r.start.task.ops, test.place, change.kind.opposite()) {
				r.suspect(OnlyCounts, test.place)
			}
		case test.depth == 0 && (r.inputOf(test.bound) != nil || change.kind == opDec && r.inputOf(test.place.Expr) != nil):
		case change.kind == opPop && !r.isFreeList(test):
		case r.isUndone(test, change), !r.countsGoroutines(test, change):
		case test.is(isKeyed), r.isRanged(test.place.root):
			r.suspect(PerKey, test.place)
		case r.isZero(test.bound) && change.isAny(opInc, opPush):
			if !test.is(isAwaited) {
				return &Limit{Kind: Flag, Name: limit.Name, place: test.place}
			}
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
	end := flow.Test(flow.Returns).Or(flow.Is(r.graph.Head(r.loop)))
	return r.approach.Always(steps) || flow.Find(r.step, end, steps) == nil || slices.ContainsFunc(ops, func(o op) bool {
		// The change and the start may sit under two tests of one decision.
		return r.precedes(o) && r.sharesDecision(o.node)
	})
}

// sharesDecision reports whether node sits beside an assignment to a local
// flag that later decides the start.
func (r *round) sharesDecision(node ast.Node) bool {
	for parent := range r.Ancestors(node) {
		guard, ok := parent.(*ast.IfStmt)
		if !ok {
			continue
		}
		decides := false
		code.InspectOwn(guard, func(n ast.Node) {
			if name, ok := n.(*ast.Ident); ok {
				v := r.Ref(name).Var
				decides = decides || code.IsLocal(v) && code.IsBasic(v.Type(), types.IsBoolean) && slices.ContainsFunc(r.Reads(v), func(read ast.Expr) bool {
					return read.Pos() > guard.End() && r.approach.Decides(r.graph.At(read))
				})
			}
		})
		return decides
	}
	return false
}

// countsGoroutines tells a count of goroutines from other numbers that are tested
// and changed nearby: their end takes it back, or it changes only with a start.
func (r *round) countsGoroutines(test, change op) bool {
	back := change.kind.opposite()
	if r.has(r.start.task.ops, test.place, back) || r.loop != nil && r.has(r.ops, test.place, back) || test.is(isAwaited) && r.has(r.start.task.ops, test.place, opSet) {
		return true
	}
	step := r.graph.At(change.node)
	if step == nil || change.depth > 1 {
		return false
	}
	const nearby = 600 // bytes
	return max(change.node.Pos()-r.start.Node.End(), r.start.Node.Pos()-change.node.End()) < nearby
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

// isUndone reports whether the starter itself takes the change back while the goroutine runs.
func (r *round) isUndone(test, change op) bool {
	joins := r.stepsOf(r.near(r.scope, r.joins))
	byTask := r.has(r.start.task.ops, test.place, change.kind.opposite())
	for _, undo := range r.on(r.ops, test.place, change.kind.opposite()) {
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

// batch finds a wait that the loop makes after every so many starts.
func (r *round) batch() *Limit {
	if r.loop == nil {
		return nil
	}
	for _, join := range r.ops {
		if join.is(isDeferred) || !r.awaits(join) {
			continue
		}
		for parent := range r.Ancestors(join.node) {
			var cond ast.Expr
			switch p := parent.(type) {
			case *ast.IfStmt:
				cond = p.Cond
			case *ast.ForStmt:
				cond = p.Cond
			}
			if parent == r.loop {
				break
			}
			if size := r.batchSize(cond); size != nil {
				return &Limit{Kind: Batch, Name: join.place.String(), Size: size, place: join.place}
			}
		}
	}
	return nil
}

// batchSize returns the fixed number that cond holds a count of the loop's to, or nil.
func (r *round) batchSize(cond ast.Expr) ast.Expr {
	test, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if !ok {
		return nil
	}
	if test.Op == token.LOR || test.Op == token.LAND {
		return some([]ast.Expr{test.X, test.Y}, r.batchSize)
	}
	size := test.Y
	if remainder, ok := ast.Unparen(test.X).(*ast.BinaryExpr); ok && remainder.Op == token.REM {
		size = remainder.Y
	} else if n, known := r.Int(size); known && n <= 0 {
		return nil
	}
	count := r.measured(test.X).Var
	if count == nil || !code.IsBasic(r.TypeOf(size), types.IsInteger) || r.inputOf(size) != nil || !slices.ContainsFunc(r.Writes(count), func(w code.Write) bool {
		return code.Within(w.Node, r.loop) || w.Node == r.loop
	}) && !r.has(r.ops, place{Ref: code.Ref{Var: count}}, opInc) {
		return nil
	}
	return size
}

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
		case r.accompanies(sets) && r.isClearedByStarter(sets):
			r.suspect(ReleasedByStarter, test.place)
		case test.is(isKeyed) && r.has(r.start.task.ops, test.place, opSet):
			r.suspect(PerKey, test.place)
		case !r.accompanies(sets) && len(r.on(r.start.task.ops, test.place, opSet)) < 2:
		case test.is(isKeyed):
			r.suspect(PerKey, test.place)
		case r.isRanged(test.place.root):
			r.suspect(PerKey, test.place)
		default:
			return &Limit{Kind: Flag, Name: test.place.String(), place: test.place}
		}
	}
	return nil
}

// replacement finds a start that first ends the goroutine which it takes over from.
func (r *round) replacement() *Limit {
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
	for _, f := range r.start.task.funcs {
		ops := r.builder.ops(f)
		for _, try := range ops {
			if try.isAny(opBlock, opCall, opInvoke, opWait) && !try.is(isDeferred|isGuessed) {
				break
			}
			tries := try.is(isTry|isPolled) && try.isAny(opLock, opAcquire, opSend) && r.has(ops, try.place, try.kind.opposite()) ||
				try.kind == opCheck && (try.is(isTry) || try.depth == 0) && len(r.on(ops, try.place, opSet)) >= 2
			if !tries {
				continue
			}
			shared := slices.ContainsFunc(r.on(r.start.task.ops, try.place, try.kind), func(o op) bool {
				return !r.isRanged(o.place.root) && !r.madeIn(o.place, r.scope)
			})
			if shared && !try.is(isKeyed|isLooped) && r.canSkipWork(f, try) {
				return &Limit{Kind: Flag, Name: try.place.String(), place: try.place}
			}
		}
	}
	return nil
}

// canSkipWork reports whether f can return from before try with none of its work done.
func (b *builder) canSkipWork(f *code.Func, try op) bool {
	works := func(s *flow.Step) bool {
		return slices.ContainsFunc(b.opsAt(f, s), func(o op) bool { return o.node != try.node && o.isAny(opBlock, opCall, opInvoke) && !o.is(isDeferred) })
	}
	return flow.Find(b.Graph(f).Entry, flow.Returns, works) != nil
}

// isPointerParam reports whether v is a parameter that points to a number or a flag.
func isPointerParam(v *types.Var) bool {
	if !isParam(v) {
		return false
	}
	pointer, ok := v.Type().Underlying().(*types.Pointer)
	if !ok {
		return false
	}
	name := catalog.TypeName(pointer)
	return code.IsBasic(pointer.Elem(), types.IsInteger|types.IsBoolean) || name != nil && name.Pkg() != nil && name.Pkg().Name() == "atomic"
}

// isRanged reports whether each round of the loop has its own v.
func (r *round) isRanged(v *types.Var) bool {
	return v != nil && r.loop != nil && r.DeclaredIn(v, r.loop)
}

// isClearedByStarter reports whether the starter sets the flag and defers a second set.
func (r *round) isClearedByStarter(sets []op) bool {
	return slices.ContainsFunc(sets, func(o op) bool { return o.is(isDeferred) && o.depth == 0 }) && !r.has(r.start.task.ops, sets[0].place, opSet)
}

// isConditional reports whether node is in a branch of its function.
func (b *builder) isConditional(node ast.Node) bool { return b.branchesAround(node, nil) > 0 }

// branchesAround counts the ifs and switches that node is in, up to limit or its function.
func (b *builder) branchesAround(node, limit ast.Node) (branches int) {
	for parent, child := range b.Ancestors(node) {
		switch p := parent.(type) {
		case *ast.IfStmt:
			if child == p.Body || child == p.Else {
				branches++
			}
		case *ast.CaseClause:
			branches++
		}
		if parent == limit {
			break
		}
	}
	return branches
}
