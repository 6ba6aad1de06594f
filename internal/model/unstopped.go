package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// unstopped looks for a way from made out of its function that neither stops
// holder nor hands it on. exit is nil if the function does neither anywhere.
func (b *builder) unstopped(made ast.Expr, holder *types.Var, pool *Pool, fate code.Fate) (exit ast.Node, found bool) {
	f, c := b.Enclosing(made), b.inquiryAt(made)
	// Some pools have no worker before their first task.
	lazy := pool != nil && pool.Row.Is(catalog.Group|catalog.Configured)
	if c.step == nil || holder == nil {
		return nil, c.step != nil && !lazy && b.methodCall(made) == nil
	}
	stops := c.near(f.Body, func(o op) bool { return b.stops(o, holder) })
	stops = append(stops, b.servingWith(f, holder)...)
	from := []*flow.Step{c.step}
	if lazy {
		from = nil
	}
	for _, read := range b.Reads(holder) {
		switch step := c.graph.At(read); {
		case step == nil:
		case fate != code.Dropped && (b.Enclosing(read) != f || b.FateOfValue(read, b.keepsNothing) != code.Dropped):
			stops = append(stops, op{node: read})
		case lazy && b.maySubmit(read, pool):
			from = append(from, step)
		}
	}
	exit, found = c.exitAvoiding(from, stops)
	if fate != code.Dropped {
		// The pool lives on elsewhere, except where the function fails first.
		ret, ok := exit.(*ast.ReturnStmt)
		found = ok && b.Fails(f, ret) && holder.Kind() != types.ResultVar
	}
	return exit, found
}

// replaced returns the loop's repetition if it makes the pool again before it has stopped the last, which only holder has.
func (b *builder) replaced(made ast.Expr, holder *types.Var) (Repetition, bool) {
	c, loop := b.inquiryAt(made), b.LoopAround(made)
	if loop == nil || c.step == nil || b.branchesAround(made, loop) > 0 {
		return Repetition{}, false
	}
	stops := c.near(c.start.Func.Body, func(o op) bool { return b.stops(o, holder) })
	// A list or an owner may keep the earlier ones.
	isCollected := func(stop op) bool {
		return slices.ContainsFunc(b.Trace(stop.place.Ref).Vars, func(v *types.Var) bool { return !types.Identical(v.Type(), holder.Type()) })
	}
	r := b.repetition(loop, made)
	// A defer waits for the function, which a loop over events does not leave.
	inLoop := func(stop op) bool {
		return code.Within(stop.node, loop) && (!stop.is(isDeferred) || r.Frequency < PerEvent)
	}
	return r, r.Frequency > Fixed && len(stops) > 0 && !slices.ContainsFunc(stops, isCollected) && !slices.ContainsFunc(stops, inLoop) &&
		flow.Find(c.step, flow.Is(c.step), c.failureOf(made).Or(flow.Outside(loop))) != nil
}

// inquiryAt asks about the paths around node, which starts nothing itself.
func (b *builder) inquiryAt(node ast.Node) *inquiry {
	f := b.Enclosing(node)
	return &inquiry{builder: b, start: &Start{Node: node, Func: f, task: &task{}}, graph: b.Graph(f), step: b.Graph(f).At(node)}
}

// maySubmit reports whether read, of pool or of what holds it, can start a worker.
func (b *builder) maySubmit(read ast.Expr, pool *Pool) bool {
	if _, isTest := b.Parent(read).(*ast.BinaryExpr); isTest {
		return false
	}
	call := b.methodCall(b.endOfChain(read))
	if call == nil {
		_, isSetting := b.Parent(b.endOfChain(read)).(*ast.ExprStmt)
		return !isSetting && b.Holder(b.endOfChain(read), 0) == nil
	}
	return code.PackagePath(b.Callee(call)) != pool.Row.Package || b.hasRole(call, catalog.Submit) || code.CalledName(call) == "Prestart"
}

// exitAvoiding finds a return that follows one of from, and none of stops.
func (c *inquiry) exitAvoiding(from []*flow.Step, stops []op) (exit ast.Node, found bool) {
	barrier := c.stepsOf(stops).Or(c.failureOf(c.start.Node)).Or(c.testsOfMaking(stops))
	for _, step := range from {
		if slices.ContainsFunc(stops, func(o op) bool { return o.is(isDeferred) && o.node.Pos() < step.Node.Pos() }) || barrier(step) {
			continue
		}
		end := step
		if step.Return() == nil {
			end = flow.Find(step, flow.Returns, barrier)
		}
		if end != nil {
			if len(stops) > 0 {
				exit = end.Node
			}
			return exit, true
		}
	}
	return nil, false
}

// testsOfMaking picks the conditions of stops, if the pool is made on a
// condition too: the second test is taken to ask whether the first held.
func (c *inquiry) testsOfMaking(stops []op) flow.Test {
	var tests []*flow.Step
	for _, stop := range stops {
		guards := c.Guards(stop.node)
		if c.isConditional(c.start.Node) && slices.ContainsFunc(c.Guards(c.start.Node), func(guard ast.Expr) bool { return !slices.Contains(guards, guard) }) {
			for _, guard := range guards {
				tests = append(tests, c.graph.At(guard))
			}
		}
	}
	return func(s *flow.Step) bool { return slices.Contains(tests, s) }
}

// stops reports whether o stops what holder holds.
func (b *builder) stops(o op, holder *types.Var) bool {
	return o.isAny(opStop, opClose, opCancel) && holder != nil && (o.place.root == holder || b.same(o.place, place{Var: holder}))
}

// isStoppedAside reports whether the stop of holder is in a goroutine, a closure or a method value.
func (b *builder) isStoppedAside(f *code.Func, holder *types.Var) bool {
	if !code.IsLocal(holder) {
		return false
	} else if b.IsBusy(holder) {
		return true
	}
	const farthestCall = 256
	calls := code.From(f.Calls, holder.Pos(), func(call *ast.CallExpr) ast.Node { return call })
	for _, call := range calls[:min(farthestCall, len(calls))] {
		s := b.starts[call]
		if b.launched[call] {
			s = b.starts[b.Parent(call)]
		}
		if s != nil && slices.ContainsFunc(s.task.ops, func(o op) bool { return b.stops(o, holder) }) {
			return true
		}
	}
	return slices.ContainsFunc(b.Reads(holder), func(read ast.Expr) bool {
		method, ok := b.Parent(read).(*ast.SelectorExpr)
		if ok && hasWord(method.Sel.Name, stopWords...) && (b.CallOf(method) == nil || b.launched[b.CallOf(method)]) {
			return true
		}
		other := b.Enclosing(read)
		if other == f || other == nil || !slices.ContainsFunc(b.ops(other), func(o op) bool { return b.stops(o, holder) }) {
			return false
		}
		call := b.CallOf(other.Node.(*ast.FuncLit))
		return call == nil || b.launched[call] || other.Parent != f
	})
}
