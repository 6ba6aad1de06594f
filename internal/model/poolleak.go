package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// A PoolLeak is a pool whose workers stay when nothing can reach it any more.
type PoolLeak struct {
	Node ast.Node // where it is made
	Name string
	// Exit is a return that skips the stop, or nil if there is no stop at all.
	Exit    ast.Node
	Repeat  Repetition // what makes it anew, for one that is stored
	Endless bool       // its workers have no way out
	Pool    *Pool      // nil for a hand-written one, or one that another function makes
}

func (b *builder) findPoolLeaks() {
	for _, pool := range b.Pools {
		if pool.Row.Role == catalog.NewPool && pool.Row.Is(catalog.NeedsStop) && pool.Func != nil {
			made, _ := pool.Node.(ast.Expr)
			b.checkStopped(b.endOfChain(made), pool.holder, pool, 0)
		}
	}
	b.eachImportedUse(func(f *FuncSummary) bool { return f.Pool }, func(_ *FuncSummary, invocations []invocation) {
		for _, inv := range invocations {
			if inv.direct {
				b.checkStopped(inv.call, b.Holder(inv.call, 0), nil, 1)
			}
		}
	})
}

// checkStopped follows the pool that made yields, and holder holds, to whoever has to stop it.
func (b *builder) checkStopped(made ast.Expr, holder *types.Var, pool *Pool, depth int) {
	const farthestCaller = 3
	f := b.Enclosing(made)
	if f == nil || f.RunsOnce() && len(b.loopsAround(made)) == 0 || depth > farthestCaller || b.isVouchedFor(made) {
		return
	}
	fate := b.FateOfValue(made, b.keepsNothing)
	if code.IsLocal(holder) && b.DeclaredIn(holder, f.Node) {
		fate = b.FateOf(holder, b.keepsNothing)
	} else if code.IsLocal(holder) {
		return
	}
	leak := PoolLeak{Node: made, Name: code.Text(made)}
	if holder != nil {
		leak.Name = holder.Name()
	}
	if depth == 0 {
		leak.Node, leak.Pool = pool.Node, pool
	}
	switch {
	case fate == code.Returned && !b.isStoppedAside(f, holder):
		b.returnsPool[f] = true
		calls, _ := b.Callers(f)
		for _, call := range calls {
			b.checkStopped(call, b.Holder(call, 0), pool, depth+1)
		}
	case fate == code.Kept:
		if r, ok := b.remade(made, f); ok && depth == 0 && holder != nil && !b.isEverStopped(pool) {
			leak.Repeat = r
			b.PoolLeaks = append(b.PoolLeaks, leak)
		}
	case fate == code.Dropped && (code.IsLocal(holder) || holder == nil) && !b.isStoppedAside(f, holder):
		lazy := pool != nil && pool.Row.Is(catalog.Group|catalog.Configured)
		if exit, found := b.unstopped(f, made, holder, lazy); found {
			leak.Exit = exit
			b.PoolLeaks = append(b.PoolLeaks, leak)
		}
	}
}

// remade returns the event, if any, for which node runs again, with nothing to say that it was done before.
func (b *builder) remade(node ast.Node, f *code.Func) (Repetition, bool) {
	if b.isConditional(node) || slices.ContainsFunc(b.scan(f).ops, func(o op) bool { return o.kind == opCheck && !code.IsLocal(o.place.Var) }) {
		return Repetition{}, false
	}
	for _, loop := range b.loopsAround(node) {
		if r := b.repetition(loop, node); r.Frequency == PerEvent {
			return r, true
		}
	}
	return b.handles(f)
}

func (b *builder) isEverStopped(pool *Pool) bool {
	return slices.ContainsFunc(b.LibraryCalls, func(lib *LibraryCall) bool {
		pools := b.poolsOf(lib.Subject)
		return lib.Row.Role == catalog.Stop && lib.Row.Package == pool.Row.Package && (len(pools) == 0 || slices.Contains(pools, pool))
	}) || code.IsLocal(pool.holder) || pool.holder.Exported()
}

// stops reports whether o stops what holder holds.
func (b *builder) stops(o op, holder *types.Var) bool {
	return o.isAny(opStop, opClose, opCancel) && holder != nil && (o.place.root == holder || b.same(o.place, place{Ref: code.Ref{Var: holder}}))
}

// isStoppedAside reports whether the stop of holder is in a goroutine, a closure or a method value.
func (b *builder) isStoppedAside(f *code.Func, holder *types.Var) bool {
	if !code.IsLocal(holder) {
		return false
	}
	return slices.ContainsFunc(b.Reads(holder), func(read ast.Expr) bool {
		method, ok := b.Parent(read).(*ast.SelectorExpr)
		if ok && hasWord(method.Sel.Name, stopWords...) && (b.CallOf(method) == nil || b.launched[b.CallOf(method)]) {
			return true
		}
		for parent := range b.Ancestors(read) {
			if s := b.starts[parent]; s != nil && slices.ContainsFunc(s.task.ops, func(o op) bool { return b.stops(o, holder) }) {
				return true
			}
		}
		other := b.Enclosing(read)
		if other == f || !slices.ContainsFunc(b.ops(other), func(o op) bool { return b.stops(o, holder) }) {
			return false
		}
		call := b.CallOf(other.Node.(*ast.FuncLit))
		return call == nil || b.launched[call] || other.Parent != f
	})
}

// unstopped looks for a way from made out of f that does not stop holder. exit is nil if f never does.
func (b *builder) unstopped(f *code.Func, made ast.Node, holder *types.Var, lazy bool) (exit ast.Node, found bool) {
	graph := b.Graph(f)
	c := &inquiry{builder: b, start: &Start{Node: made, Func: f, task: &task{}}, graph: graph, step: graph.At(made)}
	if c.step == nil {
		return nil, false
	}
	stops := c.near(f.Body, func(o op) bool { return b.stops(o, holder) })
	if holder == nil && b.CallOf(methodOn(b.Parent(made))) != nil {
		return nil, false
	}
	from := []*flow.Step{c.step}
	if lazy && holder != nil {
		// No worker starts before the first task.
		from = nil
		for _, read := range b.Reads(holder) {
			if step := graph.At(read); step != nil && !c.stepsOf(stops)(step) && !b.hasRole(b.CallOf(methodOn(b.Parent(read))), catalog.SetLimit, catalog.Derive) {
				from = append(from, step)
			}
		}
	}
	return c.exitAvoiding(from, stops)
}

func methodOn(parent ast.Node) ast.Expr {
	if method, ok := parent.(*ast.SelectorExpr); ok {
		return method
	}
	return &ast.BadExpr{}
}

// exitAvoiding finds a return that follows one of from, and none of stops.
func (c *inquiry) exitAvoiding(from []*flow.Step, stops []op) (exit ast.Node, found bool) {
	barrier := c.stepsOf(stops).Or(c.failureOf(c.start.Node))
	for _, step := range from {
		if slices.ContainsFunc(stops, func(o op) bool { return o.is(isDeferred) && o.node.Pos() < step.Node.Pos() }) {
			continue
		}
		end := step
		if step.Return() == nil {
			end = flow.Find(step, flow.Returns, barrier)
		}
		if end != nil && !barrier(end) {
			if len(stops) > 0 {
				exit = end.Node
			}
			return exit, true
		}
	}
	return nil, false
}

// failureOf picks the steps that handle the error of the call node, where there is no pool to stop.
func (c *inquiry) failureOf(node ast.Node) flow.Test {
	call, ok := node.(*ast.CallExpr)
	if !ok || !c.mayFail(call) {
		return flow.Never
	}
	failure := c.Holder(call, c.TypeOf(call).(*types.Tuple).Len()-1)
	if failure == nil {
		return flow.Never
	}
	for _, read := range c.Reads(failure) {
		for parent := range c.Ancestors(read) {
			if guard, ok := parent.(*ast.IfStmt); ok && read.Pos() > call.Pos() && code.Within(read, guard.Cond) {
				return func(s *flow.Step) bool { return s.Node != nil && code.Within(s.Node, guard.Body) }
			}
		}
	}
	return flow.Never
}

// checkWorkers finds hand-written workers whose input is dropped while they still wait on it.
func (b *builder) checkWorkers(s *Start) {
	t, workers := s.task, s.Repeat
	if s.leak != nil {
		workers = s.leak.many
	} else if s.loop != nil {
		workers = b.repetition(s.loop, s.Node)
	}
	waits := slices.ContainsFunc(t.ops, func(o op) bool { return o.isAny(opRecv, opWait) && o.is(isLooped) && !o.is(isPolled|isTimer) })
	if workers.Frequency != Fixed || s.Limit != nil || !t.lasting || !waits || s.Func.RunsOnce() || len(s.Pools) > 0 && s.leak != nil || !b.custodyOf(s).orphaned {
		return
	}
	c := &inquiry{builder: b, start: s, graph: b.Graph(s.Func), step: b.Graph(s.Func).At(s.Node)}
	if c.step == nil || c.joinedAside() || slices.ContainsFunc(t.owners, func(v *types.Var) bool { return b.isStoppedAside(s.Func, v) }) {
		return
	}
	stops := c.near(s.Func.Body, func(o op) bool { return c.ends(o) || o.kind == opWait && c.awaits(o) })
	if slices.ContainsFunc(stops, func(o op) bool { return o.node.Pos() < s.Node.Pos() }) {
		return
	}
	// A function that goes on to serve is left when the program ends.
	serving := c.near(s.Func.Body, func(o op) bool {
		return serves(o) && o.node.Pos() > s.Node.End() && s.Repeat.Frequency < PerEvent && c.isServing(o)
	})
	exit, found := c.exitAvoiding([]*flow.Step{c.step}, append(stops, serving...))
	if !found {
		return
	}
	if len(stops) == 0 {
		exit = nil
	}
	name := "the workers"
	if len(t.owners) > 0 {
		name = t.owners[0].Name()
	}
	if !slices.ContainsFunc(b.PoolLeaks, func(other PoolLeak) bool { return other.Node == s.Node }) {
		b.PoolLeaks = append(b.PoolLeaks, PoolLeak{Node: s.Node, Name: name, Exit: exit, Endless: t.endless})
	}
	s.Repeat, s.Verdict, s.Outlives = workers, Pooled, false
}

// isServing reports whether o waits for the outside world, not for the workers' results.
func (c *inquiry) isServing(o op) bool {
	return o.kind != opRecv || !c.has(c.start.task.ops, o.place, opSend)
}
