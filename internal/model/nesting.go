package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A nesting examines what one task does with the pool that runs it.
type nesting struct {
	*builder
	outer   *Launch
	pool    *Pool     // nil if it is made out of sight
	own     code.Path // the pool, as the code around the task names it
	task    *code.Func
	written ast.Expr // the task, as that code writes it
	wrapped bool     // that code calls a wrapper, which submits the task
}

// check examines one call that the task makes, through the calls of path.
func (n nesting) check(call *ast.CallExpr, path []*ast.CallExpr) {
	inner := n.libraryCalls[call]
	if inner == nil || inner.Row.Package != n.outer.Lib.Row.Package || !n.isOwn(inner.Subject, path) {
		return
	}
	report := func(kind DeadlockKind, node ast.Node) {
		n.addDeadlock(Deadlock{Node: node, Kind: kind, Pool: inner.Subject.String(), Lends: inner.Row.Package == catalog.PoolkitPath})
	}
	at := call
	if n.wrapped && call == n.outer.Node && len(path) > 0 {
		at = path[len(path)-1] // the wrapper itself is not at fault
	}
	switch row := inner.Row; {
	case row.Role == catalog.Wait, row.Is(catalog.Waits):
		if !n.timesOut(call) && !n.waitsAsMaker(inner) {
			report(AwaitsOwnPool, at)
		}
	case !n.canFill():
	case row.Is(catalog.Lends) && row.Role == catalog.Submit:
		if group := inner.Subject.Var; code.IsLocal(group) && group == n.outer.Lib.Subject.Var && code.Within(call, n.task.Node) {
			report(SubmitsToOwnPool, at)
		}
	case row.Is(catalog.Lends):
		if !n.isTaskContext(inner.arg(1), path) {
			report(BatchWithOuterContext, at)
		}
	case row.Role != catalog.Submit:
	case row.Is(catalog.Synchronous), n.pool != nil && n.pool.blocksOn(row) && !n.timesOut(call):
		report(SubmitsToOwnPool, at)
	case n.queues():
		if wait := n.waitFor(call, path); wait != nil {
			report(AwaitsChild, wait)
		}
	}
}

// waitsAsMaker reports whether wait is on a condition, in a function that makes the group if it is given none.
func (b *builder) waitsAsMaker(wait *LibraryCall) bool {
	group := wait.Subject.Var
	return isParam(group) && b.isConditional(wait.Call) && slices.ContainsFunc(b.Writes(group), func(w code.Write) bool {
		return w.Kind == code.Assigned && b.isConditional(w.Node)
	})
}

// blocksOn reports whether a submit of that kind waits when p is full.
func (p *Pool) blocksOn(submit *catalog.Row) bool {
	return p.onFull == blocks && !p.isBoundless() && p.Workers.Excess == NoExcess && !submit.Is(catalog.Lends) &&
		(submit.Is(catalog.Blocks) || p.Row.Is(catalog.Configured))
}

// queues reports whether the pool can accept a task that no worker is free for.
func (n nesting) queues() bool {
	if n.pool == nil {
		return true
	}
	capacity, known := n.constantOf(n.pool.Queue.Expr)
	return n.pool.Row.Is(catalog.EndlessQueue) && n.pool.Queue.Expr == nil || n.pool.Queue.Expr != nil && (!known || capacity > 0)
}

// canFill reports whether every worker can be running the outer task at once.
func (n nesting) canFill() bool {
	if n.pool == nil {
		return true
	}
	workers, known := n.constantOf(n.pool.Workers.Expr)
	// A group is its function's own, wherever it is kept, if that function waits for it.
	private := n.pool.Func == n.outer.Func && code.IsLocal(n.pool.holder) ||
		n.pool.IsGroup() && n.outer.Func != nil && n.has(n.scan(n.outer.Func).ops, n.place(n.outer.Lib.Subject), opWait)
	switch loop := n.outer.Loop; {
	case n.pool.Workers.Excess != NoExcess:
		return false
	case known && workers == 1:
		return true
	case loop != nil && private && n.repetition(loop, n.outer.Node).Frequency == Fixed:
		// So many producers leave room for their work, unless the code shows that they do not.
		count := n.count(loop)
		tasks, isConstant := n.Int(count)
		return known && isConstant && tasks >= workers || count != nil && n.pool.Workers.Expr != nil && code.Text(count) == code.Text(n.pool.Workers.Expr)
	case n.outer.Repeated:
		return true
	}
	// A function that submits to a shared pool is called again, unless it starts a service or the program.
	return !private && !slices.ContainsFunc(n.ops(n.task), serves) && (n.outer.Func == nil || !n.outer.Func.RunsOnce())
}

// waitFor returns where the task waits, with no way out, for the child that submit starts.
func (n nesting) waitFor(submit *ast.CallExpr, path []*ast.CallExpr) ast.Node {
	child := &inquiry{builder: n.builder, start: n.starts[submit]}
	if child.start == nil {
		return nil
	}
	for _, call := range slices.Backward(append(slices.Clip(path), submit)) {
		for _, o := range n.ops(n.Enclosing(call)) {
			follows := o.node.End() > call.End() || o.is(isDeferred)
			if follows && o.depth == 0 && !o.is(isSelected|isPolled) && child.awaits(o) && !n.timesOut(o.node) && !n.awaitsPool(o.node) {
				return o.node
			}
		}
	}
	return nil
}

// awaitsPool reports whether node waits for a whole pool of the library, which is a finding of its own.
func (n nesting) awaitsPool(node ast.Node) bool {
	return n.hasRole(node, catalog.Wait, catalog.Stop) && n.LibraryCall(node).Row.Package == n.outer.Lib.Row.Package
}

// timesOut reports whether node is a call whose context gets a deadline in the same function.
func (b *builder) timesOut(node ast.Node) bool {
	call, ok := node.(*ast.CallExpr)
	return ok && len(call.Args) > 0 && b.hasDeadline(b.Ref(call.Args[0]).Var)
}

// hasDeadline reports whether ctx is a local context that is given one.
func (b *builder) hasDeadline(ctx *types.Var) bool {
	return code.IsLocal(ctx) && slices.ContainsFunc(b.Writes(ctx), func(w code.Write) bool {
		made, ok := w.Value.Expr.(*ast.CallExpr)
		return ok && b.returnsContext(made) && setsDeadline(made)
	})
}
