package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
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
			if gives := b.on(s.task.ops, o.place, o.kind.opposite()); !slices.ContainsFunc(gives, func(give op) bool { return give.is(isEarly) }) {
				b.addDeadlock(Deadlock{Node: b.blockingNode(o, s), Kind: RetakesToken, Pool: s.Limit.Name})
			}
		case o.kind == opWait && len(s.Pools) == 0 && slices.ContainsFunc(s.task.ops, func(done op) bool {
			return done.kind == opDone && done.is(isDeferred) && done.place.Var == o.place.Var && done.place.root == o.place.root
		}):
			b.addDeadlock(Deadlock{Node: b.blockingNode(o, s), Kind: AwaitsOwnPool, Pool: o.place.String()})
		case s.Limit == nil && o.kind == opSend && o.is(isLooped) && !b.isToken(o.place) && b.isOwnInput(s, o):
			b.addDeadlock(Deadlock{Node: b.blockingNode(o, s), Kind: SubmitsToOwnPool, Pool: o.place.String()})
		}
	}
}

func (b *builder) blockingNode(o op, s *Start) ast.Node {
	if o.node != nil {
		return o.node
	}
	return s.Node
}

// isOwnInput reports whether workers send on the channel that they take their work from.
func (b *builder) isOwnInput(workers *Start, send op) bool {
	size, _ := b.capacity(send.place)
	if _, isIndexed := b.Strip(send.place.Expr).(*ast.IndexExpr); isIndexed || b.inputOf(size) != nil {
		return false
	}
	return slices.ContainsFunc(workers.task.ops, func(o op) bool {
		// Only a channel that drives the loop is its input: another may be a list of spare buffers.
		loop, ranges := b.Parent(o.node).(*ast.RangeStmt)
		return o.kind == opRecv && o.depth == 0 && o.place.Var == send.place.Var && o.place.root == send.place.root &&
			(ranges && loop.X == o.node || o.is(isSelected) && !b.givesBack(send, o))
	})
}

// givesBack reports whether send returns the very value that receive took, for which there is room.
func (b *builder) givesBack(send, receive op) bool {
	stmt, isSend := send.node.(*ast.SendStmt)
	taken, isExpr := receive.node.(ast.Expr)
	return isSend && isExpr && b.Holder(taken, 0) != nil && b.Root(stmt.Value) == b.Holder(taken, 0)
}

// checkTaskChannels finds functions that are sent to workers, and send on the same channel.
func (b *builder) checkTaskChannels() {
	inputs := b.workerInputs()
	for _, send := range b.Sends {
		if len(inputs) == 0 || !code.IsFunc(b.TypeOf(send.Value)) {
			continue
		}
		queue := b.placeOf(send.Chan)
		if !inputs[queue.Var] {
			continue
		}
		for _, f := range b.functions(send.Value) {
			for _, o := range b.ops(f) {
				if o.kind == opSend && o.place.Var == queue.Var && !o.is(isTry|isPolled|isSelected) && b.isSameOwner(o.place.root, f) {
					b.addDeadlock(Deadlock{Node: o.node, Kind: SubmitsToOwnPool, Pool: queue.Var.Name()})
				}
			}
		}
	}
}

// workerInputs returns the channels that the lasting workers of hand-written pools receive from.
func (b *builder) workerInputs() map[*types.Var]bool {
	inputs := map[*types.Var]bool{}
	for _, s := range b.Starts {
		if s.Verdict != Pooled || !s.task.lasting {
			continue
		}
		for _, o := range s.task.ops {
			if o.kind == opRecv && o.place.Var != nil {
				inputs[o.place.Var] = true
			}
		}
	}
	return inputs
}

// isSameOwner reports whether the literal task is handed to the pool that root names inside it.
func (b *builder) isSameOwner(root *types.Var, task *code.Func) bool {
	switch parent := b.Parent(task.Node).(type) {
	case *ast.SendStmt:
		return b.Root(parent.Chan) == root
	case *ast.CallExpr:
		return b.Root(parent.Fun) == root && !slices.ContainsFunc(task.Calls, func(call *ast.CallExpr) bool {
			return code.CalledName(call) == code.CalledName(parent) && code.Text(call.Fun) != code.Text(parent.Fun)
		})
	}
	return false
}
