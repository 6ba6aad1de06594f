package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// awaits reports whether o, an op of the starter, waits for the goroutine's end.
func (c *inquiry) awaits(o op) bool {
	var signals []op
	switch o.kind {
	case opWait:
		signals = c.on(c.start.task.ops, o.place, opDone, opSignal, opRelease)
	case opRecv:
		signals = c.on(c.start.task.ops, o.place, opSend, opClose)
	}
	return slices.ContainsFunc(signals, func(signal op) bool {
		if signal.is(isStreamed) {
			// Whoever reads a stream of results stays for as long as they come.
			return c.isPrivate(o.place) && o.node.Pos() > c.start.Node.End()
		}
		return !signal.is(isReady)
	})
}

// isPrivate reports whether p is a channel that only this start's function has.
func (c *inquiry) isPrivate(p place) bool {
	return code.IsLocal(p.Var) && !isParam(p.Var) || p.Var == nil
}

// ends reports whether o, an op of the starter, tells the goroutine to end.
func (c *inquiry) ends(o op) bool {
	t := c.start.task
	switch {
	case t.endless:
		return false
	case o.kind == opClose:
		return t.lasting && c.has(t.ops, o.place, opRecv)
	case o.kind == opCancel:
		return !o.is(isKeyed) && (c.has(t.ops, o.place, opRecv) || c.isOwner(o.place))
	case o.kind == opSend:
		return t.lasting && c.isToken(o.place) && slices.ContainsFunc(c.on(t.ops, o.place, opRecv), func(stop op) bool { return stop.is(isSelected | isPolled) })
	case o.kind == opStop && c.has(t.ops, o.place, opDone):
		return true
	case o.kind == opStop && c.onlyWaits(o):
		return false
	case o.kind == opStop:
		return (t.lasting || code.IsLocal(o.place.Var)) && o.place.root != nil && slices.Contains(t.owners, c.baseOf(o.place.root, c.start.Node, 0))
	}
	return false
}

// onlyWaits reports whether stop is a method in plain sight that does nothing but wait.
func (c *inquiry) onlyWaits(stop op) bool {
	inside := slices.DeleteFunc(slices.Clone(c.opsIn(c.start.Func, stop.node)), func(o op) bool { return o.node != stop.node || o.depth == 0 })
	return hasKind(inside, opWait) && hasKind(c.start.task.ops, opRecv) && !slices.ContainsFunc(inside, func(o op) bool { return !o.isAny(opWait, opLock, opUnlock) })
}

func (c *inquiry) isOwner(p place) bool {
	for _, owner := range c.start.task.owners {
		if c.same(p, place{Var: owner}) {
			return true
		}
	}
	return false
}

func (c *inquiry) joins(o op) bool {
	return !code.Within(o.node, c.start.Node) && (c.awaits(o) || c.ends(o))
}

// joinedInFunction reports whether the function waits for the goroutine, or ends
// it. A return on an error does not count against that, but a time-out does.
func (c *inquiry) joinedInFunction() bool {
	s := c.start
	if s.Flaw.Kind == Stranded && s.leak != nil {
		return false
	}
	joins := c.functionJoins()
	if len(joins) == 0 {
		return c.joinedAside()
	}
	if c.strands(joins) {
		return false
	} else if c.isWaitOptional(joins) {
		s.Flaw = Flaw{Kind: WaitSkipped}
		return false
	}
	if !s.task.lasting && c.abandons(joins) && flow.Find(c.step, flow.Returns, c.stepsOf(joins)) != nil &&
		!slices.ContainsFunc(joins, func(o op) bool { return o.is(isDeferred) }) {
		s.Flaw = Flaw{Kind: Abandoned}
		return false
	}
	return true
}

// functionJoins returns the ops of the start's function that can follow it and see it off.
func (c *inquiry) functionJoins() []op {
	s := c.start
	outermost := s.Node
	if loops := c.loopsAround(s.Node); len(loops) > 0 {
		outermost = loops[len(loops)-1]
	}
	joins := func(o op) bool {
		if !o.is(isDeferred) && o.node.Pos() < outermost.Pos() {
			return false
		}
		return c.joins(o) || c.settlesTokens(o) && o.node.Pos() >= outermost.End()
	}
	return c.near(s.Func.Body, joins)
}

// settlesTokens reports whether o takes the start's tokens back. Where those are its pending
// results, it may instead wait for their reader, once the function has closed their queue.
func (c *inquiry) settlesTokens(o op) bool {
	limit := c.start.Limit
	switch {
	case limit == nil || limit.Kind != Token:
		return false
	case o.isAny(opRecv, opWait) && c.isTicket(limit.place) && !c.isToken(limit.place):
		return c.has(c.opsNear(c.start.Func, c.start.Func.Body, o.node), limit.place, opClose)
	}
	return o.kind == limit.take && c.same(o.place, limit.place)
}

// joinedAside reports whether another closure of the function waits for the
// goroutine or closes its input, which puts its end in that closure's hands.
func (c *inquiry) joinedAside() bool {
	f := c.start.Func
	if c.answersOuterCall() {
		return true
	}
	for _, o := range c.start.task.ops {
		if v := o.place.Var; !o.isAny(opDone, opRecv) || !code.IsLocal(v) || !c.madeIn(o.place, f.Node) {
			continue
		} else if c.IsBusy(v) {
			return true
		}
		for _, read := range c.Reads(o.place.Var) {
			other := c.Enclosing(read)
			if other != f && !slices.Contains(c.start.task.funcs, other) && slices.ContainsFunc(c.ops(other), c.joins) && !c.isDetached(other) {
				return true
			}
		}
	}
	return false
}

// isDetached reports whether f is a literal on a goroutine of its own, that tells nobody of its end.
func (b *builder) isDetached(f *code.Func) bool {
	return b.goOf(f) != nil && !hasKind(b.ops(f), opSend, opRecv, opClose, opCancel, opStop, opDone, opSignal, opRelease, opUnlock, opSet, opDec, opInvoke, opCall)
}

// goOf returns the go statement in which f is written as the literal to run, or nil.
func (b *builder) goOf(f *code.Func) ast.Node {
	if literal, ok := f.Node.(*ast.FuncLit); ok && b.launched[b.CallOf(literal)] {
		return b.Parent(b.CallOf(literal))
	}
	return nil
}

// answersOuterCall reports whether the start is in a callback, and the function
// around that waits for the goroutine's one answer.
func (c *inquiry) answersOuterCall() bool {
	f := c.start.Func
	return f.Parent != nil && c.start.loop == nil && slices.ContainsFunc(c.start.task.ops, func(send op) bool {
		return send.kind == opSend && c.madeIn(send.place, f.Parent.Node) && slices.ContainsFunc(c.on(c.scan(f.Parent).ops, send.place, opRecv), func(o op) bool {
			return o.node.Pos() > f.Node.End() && !o.is(isLooped|isPolled) && c.LoopAround(o.node) == nil
		})
	})
}

// readsAtOnce returns the receive, if any, that waits on the result of the start where it stands.
func (c *inquiry) readsAtOnce() []op {
	s := c.start
	if s.leak == nil || !slices.Contains(s.leak.slots, code.ResultSlot) {
		return nil
	}
	return c.near(s.Func.Body, func(o op) bool { return o.kind == opRecv && o.place.Expr == s.Node && !o.is(isSelected|isPolled) })
}
