package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A Backlog is a container that one goroutine adds to, with no limit, and another takes work from.
type Backlog struct {
	Producer Repetition // Once if it is only known to be exported
	Consumer string     // the position where items leave
	// FeedsItself is set if the consumer adds too, so that waiting for room could deadlock.
	FeedsItself bool
}

// A BacklogUse is what a function does to a container with no limit that its package has not reported.
type BacklogUse struct {
	Key           string
	Adds, Removes bool
	Wakes         bool   // adding wakes a consumer
	Consumer      string // the position of one that the package starts itself
}

func (b *builder) findBacklogs() {
	for _, c := range b.containers() {
		if len(c.adds) == 0 || len(c.removes) == 0 && c.use.Consumer == "" || b.isLimited(c) {
			continue
		}
		consumer, loop := b.consumerOf(c)
		reported := consumer != "" && slices.ContainsFunc(c.adds, func(add ast.Node) bool { return b.checkAdd(c, add, consumer, loop) })
		if !reported && c.v != nil && !code.IsLocal(c.v) && c.use.Key == "" {
			b.exportBacklog(c, consumer)
		}
	}
}

func (b *builder) exportBacklog(c *container, consumer string) {
	for _, node := range slices.Concat(c.adds, c.removes) {
		adds := slices.Contains(c.adds, node)
		b.climb(node, func(at ast.Node, f *code.Func, depth int) bool {
			use := BacklogUse{Key: placeKey(c.v), Adds: adds, Removes: !adds, Wakes: adds && b.wakes(node), Consumer: consumer}
			if known := b.backlogs[f]; known.Key == "" || adds {
				b.backlogs[f] = use
			}
			return depth < 1 && !b.isConditional(at) || depth == 0 && f.Obj != nil && !f.Obj.Exported()
		})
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
		return launched && len(b.loopsAround(loop)) == 0 && f.Size() < largeCode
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
		var scope ast.Node = f.Node
		if around := b.LoopAround(at); around != nil {
			scope = around
		}
		// A ring grows only when it is full, which is no gate.
		if (depth > 0 || !c.isRing) && b.doubtOn(at, scope) > mostDoubt {
			return false
		}
		backlog.Producer, driven = b.driverOf(at, f)
		driven = driven && (wakes || polled && depth <= 1) && depth <= deepestOp && backlog.Producer.Unit != Tick
		exported = exported || isPublic(f) && (depth == 0 || depth == 1 && f.Size() < thinCode && b.isOnOwnReceiver(at, f)) && c.use.Key == "" && f.Sig.Params().Len() > 0
		return b.branchesAround(at, nil) <= 1
	})
	if !driven && (!exported || loop != nil && handsOut(b.Enclosing(loop)) || !wakes || b.showsLength(c) || b.returnsTicket(add)) || b.isVouchedFor(add) {
		return false
	}
	if !driven {
		backlog.Producer = Repetition{}
	}
	b.Queues = append(b.Queues, &Queue{Node: add, Name: c.name, Capacity: Size{At: add, Excess: Unlimited}, Backlog: backlog})
	return true
}

// handsOut reports whether f returns a value, as a reader that waits for one item does and a worker does not.
func handsOut(f *code.Func) bool {
	return f.Sig.Results().Len() > 0 && !code.IsError(f.Sig.Results().At(0).Type())
}

// isOnOwnReceiver reports whether call, in the method f, is of another method of the same value.
func (b *builder) isOnOwnReceiver(call ast.Node, f *code.Func) bool {
	method, ok := call.(*ast.CallExpr)
	return ok && b.Receiver(method.Fun).Var == f.Sig.Recv()
}

// isPublic reports whether f is an exported function, or such a method of an exported type.
func isPublic(f *code.Func) bool {
	if f.Obj == nil {
		return false
	}
	owner, isMethod := catalog.Receiver(f.Obj)
	return f.Obj.Exported() && (!isMethod || ast.IsExported(owner))
}

// driverOf returns the events for which node runs, within f or as its callback.
func (b *builder) driverOf(node ast.Node, f *code.Func) (Repetition, bool) {
	for _, loop := range b.loopsAround(node) {
		if r := b.repetition(loop, node); r.Frequency == PerEvent && !r.isPause() && !b.isRetry(loop) && b.comesRound(node, loop) {
			return r, true
		}
	}
	for _, inv := range b.pursue(f).found {
		if inv.use.Repeat.Frequency == PerEvent && inv.use.Doubt <= mostDoubt {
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
