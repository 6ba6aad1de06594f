package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// climb calls visit for node, and while visit agrees, for the calls that lead to it on the same goroutine.
func (b *builder) climb(node ast.Node, visit func(at ast.Node, in *code.Func, depth int) bool) {
	const farthestCaller, mostCalls = 4, 60
	type stop struct {
		node  ast.Node
		depth int
	}
	seen := map[*code.Func]bool{}
	for queue, calls := []stop{{node, 0}}, 0; len(queue) > 0 && calls < mostCalls; queue, calls = queue[1:], calls+1 {
		at := queue[0]
		f := b.Enclosing(at.node)
		if f == nil || !visit(at.node, f, at.depth) || seen[f] || at.depth == farthestCaller {
			continue
		}
		seen[f] = true
		for _, inv := range b.pursue(f).found {
			if !inv.use.Launched {
				queue = append(queue, stop{inv.call, at.depth + 1})
			}
		}
	}
}

// serviceLoop returns the innermost loop that runs node until something ends it, or nil.
func (b *builder) serviceLoop(node ast.Node) (found ast.Stmt) {
	for parent := range b.Ancestors(node) {
		if loop, ok := parent.(ast.Stmt); ok && isLoop(loop) && (b.count(loop) == nil || code.IsChan(b.TypeOf(b.count(loop)))) {
			found = loop
		}
	}
	return found
}

// consumerOf returns where a goroutine takes the items of c one after another, and its loop.
func (b *builder) consumerOf(c *container) (where string, loop ast.Stmt) {
	for _, remove := range c.removes {
		b.climb(remove, func(at ast.Node, f *code.Func, depth int) bool {
			around := b.serviceLoop(at)
			if loop == nil && around != nil && b.isConsumer(f, around, at) {
				where, loop = b.Where(remove), around
			}
			return loop == nil && depth < deepestOp-1
		})
	}
	if loop == nil {
		return c.use.Consumer, nil
	}
	return where, loop
}

// isConsumer reports whether loop waits for more items, or has a goroutine to itself.
func (b *builder) isConsumer(f *code.Func, loop ast.Stmt, take ast.Node) bool {
	ops := b.opsIn(f, loop)
	waits := slices.ContainsFunc(ops, func(o op) bool { return o.isAny(opRecv, opWait) && !o.is(isPolled) })
	launched := false
	b.climb(take, func(_ ast.Node, in *code.Func, depth int) bool {
		launched = launched || slices.ContainsFunc(b.pursue(in).found, func(inv invocation) bool { return inv.use.Launched })
		return depth < 1
	})
	if counted, ok := loop.(*ast.ForStmt); ok && b.worksThrough(counted) {
		return launched && len(b.loopsAround(loop)) == 0 && f.Body.End()-f.Body.Pos() < largeFunc
	}
	return waits || launched
}

func (b *builder) startsIn(node ast.Node) (found bool) {
	code.InspectOwn(node, func(n ast.Node) { found = found || b.starts[n] != nil })
	return found
}

// checkAdd reports add if something other than the consumer drives it.
func (b *builder) checkAdd(c *container, add ast.Node, consumer string, loop ast.Stmt) bool {
	backlog := &Backlog{Consumer: consumer}
	wakes := c.use.Wakes || b.wakes(add)
	// With no wake-up to mark it as a queue, it takes a consumer that polls.
	polled := loop == nil || slices.ContainsFunc(b.opsIn(b.Enclosing(loop), loop), func(o op) bool {
		call, ok := o.node.(*ast.CallExpr)
		return o.is(isTimer) || ok && code.CalledName(call) == "Sleep"
	})
	driven, exported := false, false
	b.climb(add, func(at ast.Node, f *code.Func, depth int) bool {
		if b.isHeldBack(at, f) || driven {
			return false
		}
		if code.Within(at, loop) {
			backlog.Producer, driven = b.dispatched(c, at, loop)
			driven = driven && depth <= 1
			backlog.FeedsItself = !driven
			return false
		}
		backlog.Producer, driven = b.driverOf(at, f)
		driven = driven && (wakes || polled && depth <= 1 && backlog.Producer.Unit != Tick) && depth <= deepestOp
		exported = exported || f.Obj != nil && f.Obj.Exported() && depth <= 1 && c.use.Key == "" && f.Sig.Params().Len() > 0
		return b.branchesAround(at, nil) <= 1
	})
	if !driven && (!exported || !wakes || b.showsLength(c)) || b.isVouchedFor(add) {
		return false
	}
	if !driven {
		backlog.Producer = Repetition{}
	}
	b.Queues = append(b.Queues, &Queue{Node: add, Name: c.name, Capacity: Size{At: add, Excess: Unlimited}, Backlog: backlog})
	return true
}

// showsLength reports whether an exported method returns the length of c, which leaves its limit to importers.
func (b *builder) showsLength(c *container) bool {
	return slices.ContainsFunc(b.Reads(c.v), func(read ast.Expr) bool {
		for parent := range b.Ancestors(read) {
			if ret, ok := parent.(*ast.ReturnStmt); ok && len(ret.Results) == 1 {
				f := b.Enclosing(ret)
				return f.Obj != nil && f.Obj.Exported() && code.IsBasic(b.TypeOf(ret.Results[0]), types.IsInteger) && b.measured(ret.Results[0]).Var == c.v
			}
		}
		return false
	})
}

// driverOf returns the events for which node runs, within f or as its callback.
func (b *builder) driverOf(node ast.Node, f *code.Func) (Repetition, bool) {
	for _, loop := range b.loopsAround(node) {
		if r := b.repetition(loop, node); r.Frequency == PerEvent && !r.isPause() && !b.isRetry(loop) && b.comesRound(node, loop) {
			return r, true
		}
	}
	for _, inv := range b.pursue(f).found {
		if inv.use.Repeat.Frequency == PerEvent {
			return inv.use.Repeat, true
		}
	}
	return b.handles(f)
}

// dispatched recognises the loop that both fills and empties a backlog: it adds
// what one case of a select receives, and offers items in another case or
// starts a goroutine for them. A loop that does the work itself holds its senders back.
func (b *builder) dispatched(c *container, add ast.Node, loop ast.Stmt) (Repetition, bool) {
	var arrival *ast.CommClause
	for parent := range b.Ancestors(add) {
		if clause, ok := parent.(*ast.CommClause); ok && receivedFrom(clause.Comm) != nil && arrival == nil && code.Within(clause, loop) {
			arrival = clause
		}
	}
	if arrival == nil {
		return Repetition{}, false
	}
	offers := slices.ContainsFunc(b.Parent(arrival).(*ast.BlockStmt).List, func(stmt ast.Stmt) bool {
		_, sends := stmt.(*ast.CommClause).Comm.(*ast.SendStmt)
		return sends
	})
	input := b.placeOf(receivedFrom(arrival.Comm))
	hands := !b.isClock(receivedFrom(arrival.Comm)) && b.startsIn(loop) && !slices.ContainsFunc(b.Starts, func(s *Start) bool {
		return code.Within(s.Node, loop) && (s.Verdict != Pooled || b.has(s.task.ops, input, opSend))
	})
	// Turning the input off while items wait is back-pressure.
	gated := code.IsLocal(input.Var) && slices.ContainsFunc(b.Writes(input.Var), func(w code.Write) bool {
		return code.Within(w.Node, loop) && w.Kind == code.Assigned && !code.Within(w.Node, arrival)
	})
	return b.received(receivedFrom(arrival.Comm)), (offers || hands) && !gated && len(c.removes) > 0
}

// wakes reports whether the function that adds, or its caller, tells another goroutine.
func (b *builder) wakes(add ast.Node) (wakes bool) {
	b.climb(add, func(_ ast.Node, f *code.Func, depth int) bool {
		wakes = wakes || slices.ContainsFunc(b.ops(f), func(o op) bool {
			return o.depth <= 1 && (o.kind == opSignal || o.kind == opSend && o.is(isPolled) && (b.isToken(o.place) || b.isCaseBeside(o.node, add)))
		}) || depth == 0 && b.startsIn(f.Body)
		return depth == 0
	})
	return wakes
}

// isHeldBack reports whether the code that adds at node also takes a token, or waits for an answer.
func (b *builder) isHeldBack(node ast.Node, f *code.Func) bool {
	var scope ast.Node = f.Body
	if loops := b.loopsAround(node); len(loops) > 0 {
		scope = loopBody(loops[0])
	}
	return slices.ContainsFunc(b.opsIn(f, scope), func(o op) bool {
		switch {
		case o.is(isPaired | isTimer | isGuessed):
		case o.kind == opAcquire:
			return true
		case o.kind == opCompare:
			return b.isAdmission(o, node, f)
		case o.kind == opSend:
			return b.isToken(o.place) && (!o.is(isPolled) || o.node.Pos() < node.Pos() && o.depth == 0) && !b.isCaseBeside(o.node, node)
		case o.kind == opRecv && o.depth == 0 && !o.is(isPolled|isLooped) && o.node.Pos() < node.Pos() && b.isToken(o.place):
			return true
		case o.isAny(opRecv, opWait):
			return !o.is(isPolled) && !o.is(isDeferred) && (o.node.Pos() >= node.End() || o.kind == opWait) && !b.isCaseBeside(o.node, node) && o.depth <= 1
		}
		return false
	})
}

// isAdmission reports whether test turns node away on a shared count that the same code steps.
func (b *builder) isAdmission(test op, node ast.Node, f *code.Func) bool {
	graph := b.Graph(f)
	if guard, ok := b.Parent(test.node).(*ast.IfStmt); ok && code.Within(node, guard) && isCopied(b.measured(test.bound).Var) && !code.IsBasic(b.measured(test.bound).Var.Type(), types.IsInteger) {
		return false // a ring that is full, and grows
	}
	return test.place.Var != nil && !code.IsLocal(test.place.Var) && b.has(b.ops(f), test.place, opInc, opDec) && !b.countsWorkers(test.place.Var) &&
		graph.At(node) != nil && graph.Approach(innermost(b.loopsAround(node)), graph.At(node)).Decides(graph.At(test.node))
}

func innermost(loops []ast.Stmt) ast.Stmt {
	if len(loops) == 0 {
		return nil
	}
	return loops[0]
}

// isCaseBeside reports whether comm is a case of a select that also holds node.
func (b *builder) isCaseBeside(comm, node ast.Node) bool {
	for parent := range b.Ancestors(comm) {
		if choice, ok := parent.(*ast.SelectStmt); ok {
			return code.Within(node, choice)
		}
	}
	return false
}

// isLimited reports whether the length of c, or a count that grows with it, is held to a bound.
func (b *builder) isLimited(c *container) bool {
	var counts []*types.Var
	if c.v != nil {
		counts = append(counts, c.v)
	}
	for _, add := range c.adds {
		f := b.Enclosing(add)
		if f == nil {
			return true
		}
		for _, o := range b.opsTo(f, 1) {
			if o.kind == opInc && o.place.Var != nil && !slices.Contains(counts, o.place.Var) && !b.countsWorkers(o.place.Var) && b.shrinksWith(c, o.place.Var) {
				counts = append(counts, o.place.Var)
			}
		}
	}
	return slices.ContainsFunc(counts, func(count *types.Var) bool {
		return slices.ContainsFunc(b.Reads(count), func(read ast.Expr) bool { return b.isBound(c, read, 0) })
	})
}

func (b *builder) countsWorkers(v *types.Var) bool {
	return slices.ContainsFunc(b.Starts, func(s *Start) bool { return s.Limit != nil && s.Limit.place.Var == v })
}

// shrinksWith reports whether count is more than a sequence number or a statistic.
func (b *builder) shrinksWith(c *container, count *types.Var) bool {
	return !code.IsLocal(count) || len(b.Writes(count)) > 2 || len(c.removes) == 0
}

// isBound reports whether expr, a container or its count, is compared with a bound to some effect.
func (b *builder) isBound(c *container, expr ast.Expr, depth int) bool {
	if depth > 2*deepestOp {
		return false
	}
	switch parent := b.Parent(expr).(type) {
	case *ast.ParenExpr, *ast.UnaryExpr:
		return b.isBound(c, parent.(ast.Expr), depth)
	case *ast.SelectorExpr:
		call := b.CallOf(parent)
		return call != nil && code.IsBasic(b.TypeOf(call), types.IsInteger) && b.isBound(c, call, depth+1)
	case *ast.CallExpr:
		return b.Builtin(parent) != "append" && code.IsBasic(b.TypeOf(parent), types.IsInteger) && b.isBound(c, parent, depth+1)
	case *ast.BinaryExpr:
		other := parent.Y
		if other == expr {
			other = parent.X
		}
		// A difference from a bound is as good as a comparison with it.
		if parent.Op.Precedence() != token.LSS.Precedence() && (parent.Op != token.SUB || b.isCounted(b.measured(other).Var) || b.isAtMostOne(other)) {
			return b.isBound(c, parent, depth+1)
		}
		if c.isRing && (b.measured(other).Var == c.v || b.measured(expr).Var == c.v && b.isCounted(b.measured(other).Var)) {
			return false
		}
		return code.IsBasic(b.TypeOf(other), types.IsInteger) && !b.isAtMostOne(other) && b.holdsAdding(c, parent, other)
	case *ast.ReturnStmt:
		calls, _ := b.Callers(b.Enclosing(parent))
		return code.IsBasic(b.TypeOf(expr), types.IsInteger) && slices.ContainsFunc(calls, func(call *ast.CallExpr) bool { return b.isBound(c, call, depth+1) })
	}
	holder := b.Holder(expr, 0)
	return code.IsLocal(holder) && isCopied(holder) && code.IsBasic(holder.Type(), types.IsInteger) &&
		slices.ContainsFunc(b.Reads(holder), func(read ast.Expr) bool { return b.isBound(c, read, depth+1) })
}

func (b *builder) isAtMostOne(expr ast.Expr) bool {
	n, known := b.Int(expr)
	return known && n <= 1
}

// isCounted reports whether v is stepped up or down, and so is no setting.
func (b *builder) isCounted(v *types.Var) bool {
	return v != nil && slices.ContainsFunc(b.Writes(v), func(w code.Write) bool { return w.Kind == code.Updated })
}

// holdsAdding reports whether a comparison with bound can stop, slow or undo an add.
func (b *builder) holdsAdding(c *container, test *ast.BinaryExpr, bound ast.Expr) bool {
	f := b.Enclosing(test)
	in := func(node ast.Node) bool { return b.Enclosing(node) == f }
	if slices.ContainsFunc(c.removes, in) && !slices.ContainsFunc(c.adds, in) {
		return false
	}
	for parent := range b.Ancestors(test) {
		switch p := parent.(type) {
		case *ast.ForStmt:
			counter, _ := b.counter(p)
			return counter == nil || b.Ref(bound).Var != counter
		case *ast.IfStmt:
			return p.Else != nil || !b.onlyNotifies(p.Body)
		case ast.Stmt:
			return true
		}
	}
	return true
}

// onlyNotifies reports whether body does nothing but log, or nudge another goroutine.
func (b *builder) onlyNotifies(body *ast.BlockStmt) bool {
	return !slices.ContainsFunc(body.List, func(stmt ast.Stmt) bool {
		switch s := stmt.(type) {
		case *ast.GoStmt:
			return false
		case *ast.SelectStmt:
			return !slices.ContainsFunc(s.Body.List, func(clause ast.Stmt) bool { return clause.(*ast.CommClause).Comm == nil })
		case *ast.ExprStmt:
			call, ok := s.X.(*ast.CallExpr)
			return !ok || !hasWord(code.CalledName(call), append([]string{"signal", "broadcast"}, logWords...)...)
		}
		return true
	})
}
