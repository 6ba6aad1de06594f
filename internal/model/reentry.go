package model

import (
	"go/ast"
	"slices"
)

// checkReentry finds a hand-written pool whose goroutines need the room that they hold.
func (b *builder) checkReentry(s *Start) {
	if s.Verdict != Pooled || s.IsCall() {
		return
	}
	blocking := func(o op) bool { return !o.is(isTry | isPolled | isSelected | isDeferred | isGuessed) }
	for _, o := range s.task.ops {
		switch {
		case !blocking(o) || o.place.Var == nil:
		case s.Limit != nil && s.Limit.Kind == Token && o.kind == s.Limit.take && o.place.Var == s.Limit.place.Var && !b.madeIn(s.Limit.place, s.Func.Node):
			if gives := b.on(s.task.ops, o.place, o.kind.opposite()); !slices.ContainsFunc(gives, func(give op) bool { return give.is(isEarly) }) && b.needsRoom(s, o, gives) {
				b.addDeadlock(Deadlock{Node: b.blockingNode(o, s), Kind: RetakesToken, Pool: s.Limit.Name})
			}
		case o.kind == opWait && len(s.Pools) == 0 && slices.ContainsFunc(s.task.ops, func(done op) bool {
			return done.kind == opDone && done.is(isDeferred) && done.place.Var == o.place.Var && done.place.root == o.place.root
		}):
			b.addDeadlock(Deadlock{Node: b.blockingNode(o, s), Kind: AwaitsOwnPool, Pool: o.place.String()})
		}
	}
}

// needsRoom reports whether take, an op of the task of s, is for more work. Others pass a state on, or resize the pool.
func (b *builder) needsRoom(s *Start, take op, gives []op) (needs bool) {
	if take.kind != opAcquire && !b.isToken(take.place) {
		return false
	}
	if take.depth == 0 || slices.ContainsFunc(gives, func(give op) bool { return give.node == take.node }) {
		return true
	}
	for _, f := range s.task.funcs {
		b.reachable(f, deepestOp, func(call *ast.CallExpr, _ []*ast.CallExpr) {
			callee := b.Called(call)
			needs = needs || callee != nil && (callee == s.Func || b.startsIn(callee.Body))
		})
	}
	return needs
}

func (b *builder) blockingNode(o op, s *Start) ast.Node {
	if o.node != nil {
		return o.node
	}
	return s.Node
}
