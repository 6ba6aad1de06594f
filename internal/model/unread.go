package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// checkUnread finds tasks that hold their place while they send on a channel with no
// buffer, which is read only after the loop that waits for a place for each.
func (b *builder) checkUnread(s *Start) {
	if s.loop == nil || !b.waitsForRoom(s) || b.repetition(s.loop, s.Node).Frequency <= Fixed {
		return
	}
	for _, send := range s.task.ops {
		p := send.place
		if send.kind != opSend || send.is(isTry|isDeferred) || send.depth > 0 || !code.IsLocal(p.Var) || !b.madeIn(p, s.Func.Node) || !b.isUnbuffered(p) {
			continue
		}
		readsEarlier := slices.ContainsFunc(b.Reads(p.Var), func(read ast.Expr) bool { return read.Pos() < s.loop.End() && !code.Within(read, s.Node) })
		freesFirst := slices.ContainsFunc(b.on(s.task.ops, s.Limit.place, s.Limit.take.opposite()), func(give op) bool {
			return !give.is(isDeferred) && give.node.Pos() < send.node.Pos()
		})
		if !readsEarlier && !freesFirst && code.Within(send.node, s.Node) && b.Enclosing(send.node).Parent == s.Func && !b.isOnError(send.node) {
			b.addDeadlock(Deadlock{Node: send.node, Kind: SendsUnread, Pool: s.Limit.Name, Channel: p.String()})
		}
	}
}

// waitsForRoom reports whether s blocks while its limiter or its pool is full.
func (b *builder) waitsForRoom(s *Start) bool {
	if s.Limit == nil || s.IsCall() {
		return false
	}
	if s.Limit.Kind == Token {
		return !slices.ContainsFunc(b.on(b.opsNear(s.Func, s.loop, s.Node), s.Limit.place, s.Limit.take), func(take op) bool { return take.is(isTry | isPolled) })
	}
	return s.Lib != nil && len(s.Pools) == 1 && s.Pools[0].blocksOn(s.Lib.Row) && s.Pools[0].Queue.Expr == nil
}
