package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// checkJobChannel finds sends on the channel that the workers of s empty, which wait for room that those cannot make.
func (b *builder) checkJobChannel(s *Start) {
	if s.Verdict != Pooled || s.Limit != nil || s.IsCall() {
		return
	}
	for _, f := range s.task.funcs {
		for _, worker := range slices.Compact([]*code.Func{f, b.delegate(f)}) {
			const mostInputs = 8
			if !b.mayWalk(worker) {
				continue
			}
			takes := slices.DeleteFunc(slices.Clone(b.scan(worker).ops), func(o op) bool { return !b.takesJobs(o) })
			for _, take := range takes[:min(len(takes), mostInputs)] {
				n := nesting{builder: b, task: worker}
				n.checkFeeds(take)
				n.checkFeeders(s, take)
			}
		}
	}
}

// takesJobs reports whether take drives a worker's loop, from a channel that has no room for all of its input.
func (b *builder) takesJobs(take op) bool {
	if take.kind != opRecv || !take.is(isLooped) || take.is(isTimer) || take.place.Var == nil || b.isToken(take.place) {
		return false
	}
	_, ranges := b.Parent(take.node).(*ast.RangeStmt)
	_, isIndexed := b.Strip(take.place.Expr).(*ast.IndexExpr)
	size, _ := b.capacity(take.place)
	return (ranges || take.is(isSelected)) && !isIndexed && b.inputOf(size) == nil
}

// checkFeeds finds the workers' own sends.
func (n nesting) checkFeeds(take op) {
	input := n.identity(take.place.Expr)
	check := func(f *code.Func, path []*ast.CallExpr) {
		for _, o := range n.on(n.scan(f).ops, take.place, opSend) {
			send := o.node.(*ast.SendStmt)
			timesOut := o.is(isSelected) && slices.ContainsFunc(path, func(call *ast.CallExpr) bool { return n.timesOut(call) })
			if (len(path) > 0 || o.is(isLooped)) && n.nameInTask(send.Chan, path) == input && n.hasNoWayOut(send) && !timesOut && !n.hasRoom(o, take) {
				n.addDeadlock(Deadlock{Node: send, Kind: FeedsOwnQueue, Pool: take.place.String()})
			}
		}
	}
	check(n.task, nil)
	n.reachable(n.task, deepestOp-1, func(call *ast.CallExpr, path []*ast.CallExpr) {
		path = append(slices.Clip(path), call)
		if f := n.Called(call); f != nil && f.Sends && n.LoopAround(path[0]) != nil && n.mayWalk(f) {
			check(f, path)
		}
	})
}

// hasRoom reports whether send has tested the length of its channel, or returns what take took:
// always, as to a list of idle connections, or where nobody else can have taken its place.
func (b *builder) hasRoom(send, take op) bool {
	gates := b.gates(send.node, b.LoopAround(send.node))
	return b.givesBack(send, take) && (gates.areNone() || b.isFilledFirst(send)) || slices.ContainsFunc(gates.tests, func(cond ast.Expr) bool {
		return b.has(b.opsIn(b.Enclosing(cond), cond), send.place, opCompare)
	})
}

// isFilledFirst reports whether all other sends on the channel of send are done before its worker starts.
func (b *builder) isFilledFirst(send op) bool {
	worker := b.Enclosing(send.node)
	sends, all := b.sendsOn(send.place.Expr)
	return all && worker.Parent != nil && b.madeIn(send.place, worker.Parent.Node) && !slices.ContainsFunc(sends, func(other *ast.SendStmt) bool {
		return other != send.node && (b.Enclosing(other) != worker.Parent || other.Pos() > worker.Node.Pos())
	})
}

// hasNoWayOut reports whether nothing but a receiver, or the end of a context with no deadline, ends send.
func (b *builder) hasNoWayOut(send *ast.SendStmt) bool {
	clause, ok := b.Parent(send).(*ast.CommClause)
	if !ok || clause.Comm != send {
		return true
	}
	return !slices.ContainsFunc(b.Parent(clause).(*ast.BlockStmt).List, func(other ast.Stmt) bool {
		channel := receivedFrom(other.(*ast.CommClause).Comm)
		return other != clause && (!isDone(channel) || b.hasDeadline(b.Receiver(callIn(channel).Fun).Var))
	})
}
