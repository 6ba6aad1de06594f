package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// isDirect reports whether a call of the function is as good as the start itself.
func (l *leak) isDirect() bool { return l.doubt <= slightDoubt && l.trail.length <= 2 && !l.kept }

// isPerKey reports whether the function keeps a goroutine for each key that it is ever given.
func (l *leak) isPerKey() bool { return l.flaw.Kind == PerKey && l.lasting && l.trail.length == 1 }

// outlastsCall reports whether the goroutine of s stays when the request that its function serves has ended.
func (b *builder) outlastsCall(s *Start) bool {
	return !b.custodyOf(s).isTied() || s.leak != nil && s.leak.isPerKey()
}

// accumulates reports whether the goroutines of the start pile up as loop goes round.
func (c *inquiry) accumulates(loop ast.Stmt, r Repetition) bool {
	s := c.start
	switch {
	case r.Unit == Tick && c.keepsPace(loop):
		return false
	case s.leak == nil && r.Frequency < PerEvent:
		return true
	case c.isDoubtful(s, loop, r):
		return false
	case s.leak == nil:
		return !c.isAside(loop)
	case s.Flaw.Kind == Abandoned && c.failureEnds(loop):
		return false // only the last round's is left behind
	}
	return s.leak.launches != code.NoSlot && s.leak.isDirect() || !c.isScheduled(loop) && !c.isSeenOff(loop, r)
}

// isSeenOff reports whether something may end the goroutine that a call in loop
// leaves. It may belong to an object that the loop closes, or keeps in place of another.
func (c *inquiry) isSeenOff(loop ast.Stmt, r Repetition) bool {
	s, l, own := c.start, c.start.leak, c.custodyOf(c.start)
	handedBack := slices.Contains(l.slots, code.ResultSlot)
	switch {
	case own.orphaned, r.Frequency == PerEvent && (l.endless || l.isPerKey()):
		return false // nobody can
	case s.relayed && own.isTied():
		return true // it ends with the goroutine that made the call
	case r.Unit == Connection:
		return false // with its connection, and those have no limit
	case r.Frequency == PerEvent && l.lasting && !own.kept && c.endsOnlyWith(loop):
		return false
	case r.Unit == Round || r.isPause() || c.isRetry(loop):
		return l.lasting || !l.isDirect() // a loop that reconnects ends the last try's goroutines out of sight
	case l.isDirect() && !l.lasting:
		return false
	case r.Frequency < PerEvent:
		return handedBack || own.kept || l.lasting && !l.isDirect() || l.flaw.Kind == PerKey && !l.isDirect()
	case !l.lasting && !handedBack:
		return l.kept
	case l.isDirect() && !handedBack:
		return own.kept
	}
	return own.kept || slices.ContainsFunc(s.task.owners, func(v *types.Var) bool { return c.DeclaredIn(v, loop) })
}

// outlasts reports whether nothing in loop can end the goroutine, a service loop of its own.
func (c *inquiry) outlasts(loop ast.Stmt) bool {
	t := c.start.task
	return t.endless || t.lasting && slices.ContainsFunc(t.ops, serves) && !c.custodyOf(c.start).kept && c.endsOnlyWith(loop)
}

// endsOnlyWith reports whether all that can end the goroutine is a context that outlasts loop.
func (c *inquiry) endsOnlyWith(loop ast.Stmt) bool {
	owners := c.start.task.owners
	return len(owners) > 0 && !slices.ContainsFunc(owners, func(v *types.Var) bool { return !code.IsContext(v.Type()) || c.DeclaredIn(v, loop) })
}

// isScheduled reports whether loop hears when each goroutine ends, and does sums:
// it is then a scheduler, whose arithmetic is beyond the model.
func (c *inquiry) isScheduled(loop ast.Stmt) bool {
	return len(c.near(loop, func(o op) bool { return o.kind == opRecv && o.is(isSelected) && c.awaits(o) })) > 0 &&
		hasKind(c.opsIn(c.start.Func, loop), opCompare)
}
