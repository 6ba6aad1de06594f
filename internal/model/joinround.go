package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// joinedInRound reports whether loop always sees the goroutine off before it starts the next.
func (c *inquiry) joinedInRound(loop ast.Stmt) bool {
	head := c.graph.Head(loop)
	joins := c.near(loop, func(o op) bool { return !o.is(isDeferred) && c.joins(o) })
	for _, o := range joins {
		// A context that the loop makes and also cancels is being replaced.
		if step := c.graph.At(o.node); o.kind == opCancel && step != nil && code.Within(o.place.Expr, loop) && c.isOutside(o, loop) {
			return true
		}
	}
	// A loop that reconnects closes each connection before the next, by ways that are often many.
	if c.start.task.lasting && slices.ContainsFunc(joins, func(o op) bool {
		return o.kind == opStop && o.node.Pos() > c.start.Node.End() && o.place.root != nil && c.DeclaredIn(o.place.root, loop) && (c.start.leak != nil || c.branchesAround(o.node, loop) == c.branchesAround(c.start.Node, loop))
	}) {
		return true
	}
	join := c.stepsOf(joins)
	if len(joins) > 0 && flow.Find(c.step, flow.Is(head), join.Or(flow.Outside(loop))) == nil {
		return true
	}
	// The wait may also open the next round, if nothing but the goroutine's end can satisfy it.
	early := slices.DeleteFunc(slices.Clone(joins), func(o op) bool {
		return o.kind == opRecv && !c.isReplaced(o.place, loop) && (c.start.Repeat.Frequency > Once || !c.isOnlySender(o.place))
	})
	if len(early) > 0 && c.graph.Approach(loop, c.step).Always(c.stepsOf(early)) {
		return true
	}
	if c.abandons(joins) {
		c.start.Flaw = Flaw{Kind: Abandoned}
	}
	return c.isCompanion(loop)
}

// isOnlySender reports whether the channel p is used for nothing but to hear from the task.
func (c *inquiry) isOnlySender(p place) bool {
	isElsewhere := func(send *ast.SendStmt) bool { return !slices.Contains(c.start.task.funcs, c.Enclosing(send)) }
	if sends, all := c.sendsOn(p.Expr); all && len(sends) > 0 && len(sends) <= mostInvocations && code.IsLocal(p.Var) && !slices.ContainsFunc(sends, isElsewhere) {
		return true
	}
	// The task may also send through a helper, or out of sight.
	return code.IsLocal(p.Var) && c.madeIn(p, c.start.Func.Node) && !c.IsBusy(p.Var) && !slices.ContainsFunc(c.Reads(p.Var), func(read ast.Expr) bool {
		switch c.Parent(read).(type) {
		case *ast.UnaryExpr, *ast.RangeStmt:
			return false
		}
		_, launched := c.Parent(c.Parent(read)).(*ast.GoStmt)
		return !launched && !slices.ContainsFunc(c.start.task.funcs, func(f *code.Func) bool { return code.Within(read, f.Node) })
	})
}

// isOutside reports whether the function that o calls is held outside loop.
func (c *inquiry) isOutside(o op, loop ast.Stmt) bool {
	call, ok := o.node.(*ast.CallExpr)
	return ok && (c.Ref(call.Fun).Var == nil || !c.DeclaredIn(c.Ref(call.Fun).Var, loop))
}

// isReplaced reports whether loop gives p a new value.
func (c *inquiry) isReplaced(p place, loop ast.Node) bool {
	return p.Var != nil && slices.ContainsFunc(c.Writes(p.Var), func(w code.Write) bool { return w.Kind == code.Assigned && code.Within(w.Node, loop) })
}

// isCompanion reports whether the round goes on to serve the same connection
// as the goroutine, as a loop that reconnects does.
func (c *inquiry) isCompanion(loop ast.Stmt) bool {
	if c.isConsumedInRound(loop) {
		return true
	}
	if !c.start.task.lasting || c.start.task.endless {
		return false
	}
	serving := c.near(loop, func(o op) bool {
		call, ok := o.node.(*ast.CallExpr)
		if !ok || o.node.Pos() < c.start.Node.End() || !o.isAny(opBlock, opRecv, opWait) || !o.is(isLooped) {
			return false
		}
		if o.depth == 0 && c.LoopAround(call) == loop && hasWord(code.CalledName(call), "write", "send") {
			return false // one greeting or packet
		}
		return slices.ContainsFunc(append([]ast.Expr{call.Fun}, call.Args...), func(operand ast.Expr) bool {
			root := c.Root(operand)
			return root != nil && c.DeclaredIn(root, loop) && slices.Contains(c.start.task.owners, root)
		})
	})
	return len(serving) > 0 && flow.Find(c.step, flow.Is(c.graph.Head(loop)), c.stepsOf(serving).Or(flow.Outside(loop))) == nil
}

// isConsumedInRound reports whether the goroutine writes to a pipe or a channel
// of this round, which the round then reads to its end or hands to a call.
func (c *inquiry) isConsumedInRound(loop ast.Stmt) bool {
	t := c.start.task
	for _, v := range slices.Concat(t.owners, t.channels) {
		definition, ok := c.Definition(v)
		made, isCall := definition.Expr.(*ast.CallExpr)
		if !ok || !isCall || !c.DeclaredIn(v, loop) {
			continue
		}
		if code.CalledName(made) == "Pipe" {
			v = c.Holder(made, 0)
		} else if !code.IsChan(v.Type()) || c.has(t.ops, place{Var: v}, opRecv) {
			continue
		}
		if v != nil && slices.ContainsFunc(c.Reads(v), func(read ast.Expr) bool {
			call, passed := c.Parent(read).(*ast.CallExpr)
			_, ranged := c.Parent(read).(*ast.RangeStmt)
			return read.Pos() > c.start.Node.End() && c.Enclosing(read) == c.start.Func && (ranged || passed && c.Builtin(call) == "" && !c.launched[call])
		}) {
			return true
		}
	}
	return false
}
