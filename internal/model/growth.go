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

// isTied reports whether the goroutine ends with a request or connection that
// the function was called for, and so shares that one's bound.
func (c custody) isTied() bool {
	return !c.endless && (c.kept || c.capturesStream() || slices.ContainsFunc(c.slots, func(slot int) bool { return slot != code.ReceiverSlot }))
}

func (c custody) capturesStream() bool {
	return slices.ContainsFunc(c.captured, func(v *types.Var) bool { return types.IsInterface(v.Type()) && !code.IsContext(v.Type()) })
}

// outlastsCall reports whether the goroutine of s stays when the request that its function serves has ended.
func (b *builder) outlastsCall(s *Start) bool {
	return !b.isDoubtful(s) && (!b.custodyOf(s).isTied() || s.leak != nil && s.leak.isPerKey())
}

// accumulates reports whether the goroutines of s pile up as loop goes round. A
// start that is written in the loop does. One in a callee may belong to an
// object that the loop goes on to close, or keeps in place of another.
func (c *inquiry) accumulates(s *Start, loop ast.Stmt, r Repetition) bool {
	l := s.leak
	// At a fixed rate and with a deadline, only so many can overlap.
	if r.Unit == Tick && s.task.hasDeadline && s.Repeat.Frequency <= Fixed && s.Each().Frequency <= Fixed {
		return false
	}
	if l == nil && r.Frequency == PerEvent && c.isRare(loop) {
		return false
	}
	if l == nil || l.launches != code.NoSlot && l.isDirect() {
		return true
	}
	own := c.custodyOf(s)
	handedBack := slices.Contains(l.slots, code.ResultSlot)
	switch {
	case s.relayed && own.isTied() && !own.orphaned, c.isDoubtful(s):
		return false
	case c.isScheduled(loop):
		return false
	case r.Unit == Connection, l.isPerKey() && r.Frequency == PerEvent:
		return true
	case (r.Unit == Round || r.isPause()) && l.lasting && !l.endless && !own.orphaned:
		return false // a loop that reconnects, and ends the old connection's goroutines out of sight
	case (r.Unit == Round || c.isRetry(loop)) && !l.isDirect(), r.isPause() && (l.doubt > realDoubt || l.lasting && !own.orphaned && !l.isDirect()):
		return false
	case own.orphaned, l.endless && r.Frequency == PerEvent:
		return l.lasting || r.Frequency == PerEvent || l.isDirect()
	case l.isDirect() && (!l.lasting || !own.kept && !handedBack):
		return true
	case r.Frequency < PerEvent:
		return !l.lasting && !handedBack && !own.kept && l.doubt <= realDoubt && l.flaw.Kind != PerKey
	case !l.lasting && !handedBack:
		return !l.kept
	}
	return !own.kept && !slices.ContainsFunc(s.task.owners, func(v *types.Var) bool { return c.DeclaredIn(v, loop) })
}

// isScheduled reports whether loop hears when each goroutine ends, and does sums:
// it is then a scheduler, whose arithmetic is beyond the model.
func (c *inquiry) isScheduled(loop ast.Stmt) bool {
	return len(c.near(loop, func(o op) bool { return o.kind == opRecv && o.is(isSelected) && c.awaits(o) })) > 0 &&
		hasKind(c.opsIn(c.start.Func, loop), opCompare)
}

// settle gives each place at most one verdict: the worst that any caller leads to.
func (b *builder) settle() {
	for _, s := range b.Starts {
		if s.Verdict == Lone && b.isOnlyPooled(s, 0) {
			s.Verdict, s.Limit = Pooled, s.derived[0].Limit
		}
	}
	for _, s := range b.calls {
		switch site := s.site; {
		case site == nil:
		case site != s && s.Verdict > max(site.Verdict, Lone):
			site.Verdict, site.Repeat, site.Flaw, site.Limit = s.Verdict, s.Repeat, s.Flaw, nil
		case site != s && site.Verdict == Pooled && site.Repeat.Frequency == Once && s.Repeat.Frequency == Fixed:
			site.Repeat, site.Outlives = s.Repeat, s.Outlives
		}
	}
	shown := map[ast.Node]int{}
	for i, s := range b.Starts {
		shown[s.Node] = i
	}
	for _, s := range b.calls {
		if s.site != s || s.Verdict == Lone {
			continue
		}
		if i, ok := shown[s.Node]; !ok {
			shown[s.Node] = len(b.Starts)
			b.Starts = append(b.Starts, s)
		} else if other := b.Starts[i]; s.Verdict > max(other.Verdict, Lone) && (other.IsCall() || len(other.Pools) == 0) {
			b.Starts[i] = s
		} else if s.Verdict > Lone && other.Verdict <= Lone {
			shown[s.Node] = len(b.Starts)
			b.Starts = append(b.Starts, s)
		}
	}
	slices.SortStableFunc(b.Starts, func(x, y *Start) int { return b.compare(x.Node, y.Node) })
}

// isOnlyPooled reports whether s is a piece of a pool that its callers complete:
// they take its token, or start a fixed number of it.
func (b *builder) isOnlyPooled(s *Start, depth int) bool {
	const farthestCaller = 3
	if s.Verdict != Lone || len(s.derived) == 0 || depth > farthestCaller {
		return s.Verdict == Pooled
	}
	holdsToken := func(d *Start) bool { return d.Verdict == Pooled && d.Limit != nil && d.Limit.Kind == Token }
	if _, all := b.Callers(s.Func); !all || s.task.launches() != nil {
		// Other callers may exist, but a goroutine that returns a token was written for those that take one.
		return slices.ContainsFunc(s.derived, holdsToken) && !slices.ContainsFunc(s.derived, func(d *Start) bool { return d.Verdict > Lone }) &&
			(s.task.launches() == nil || hasKind(s.task.ops, opCall, opBlock, opRecv, opRelease) || len(s.task.ops) > 1 && !hasKind(s.task.ops, opDone))
	}
	return !slices.ContainsFunc(s.derived, func(d *Start) bool { return !b.isOnlyPooled(d, depth+1) })
}

// Growing returns the starts with a verdict of growth that no pool answers for.
func (m *Model) Growing(verdict Verdict) (starts []*Start) {
	for _, s := range m.Starts {
		if s.Verdict == verdict && !s.IsBlamedOnPool() && !s.IsForeignSubmit() {
			starts = append(starts, s)
		}
	}
	return starts
}

// cannotPileUp reports whether the goroutine of s ends the process, ends at once, or is seldom started.
func (b *builder) cannotPileUp(s *Start) bool {
	stmt, ok := s.Node.(*ast.GoStmt)
	if !ok || s.leak != nil {
		return false
	}
	exits := func(call *ast.CallExpr) bool {
		name := code.CalledName(call)
		return (name == "Exit" || name == "Exec") && slices.Contains([]string{"os", "syscall"}, code.PackagePath(b.Callee(call)))
	}
	return b.NeverReturns(stmt.Call) || exits(stmt.Call) || s.task.isInstant() || b.isOnPolledTick(stmt) ||
		len(s.task.funcs) == 1 && slices.ContainsFunc(s.task.funcs[0].Calls, func(call *ast.CallExpr) bool { return exits(call) && !b.isConditional(call) })
}

// isOnPolledTick reports whether node runs only if a clock happens to have ticked, however often its function is called.
func (b *builder) isOnPolledTick(node ast.Node) bool {
	for parent := range b.Ancestors(node) {
		if clause, ok := parent.(*ast.CommClause); ok && receivedFrom(clause.Comm) != nil && b.isClock(receivedFrom(clause.Comm)) {
			return b.LoopAround(clause) == nil && slices.ContainsFunc(b.opsIn(b.Enclosing(node), clause.Comm), func(o op) bool { return o.is(isPolled) })
		}
	}
	return false
}

// isTestSupport reports whether node is in a file that is test code in all but name. Its only load is a test's.
func (b *builder) isTestSupport(node ast.Node) bool {
	return !b.Options.Tests && slices.ContainsFunc(b.Files, func(file *ast.File) bool {
		return file.FileStart <= node.Pos() && node.Pos() < file.FileEnd &&
			slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"testing"` })
	})
}

// isRare reports whether the start lies so deep in the conditions of loop that few
// of its events reach it. An optional callback or a teardown needs fewer.
func (c *inquiry) isRare(loop ast.Stmt) bool {
	const deep = 3
	branches := c.branchesAround(c.start.Node, loop)
	stmt, ok := c.start.Node.(*ast.GoStmt)
	if branches >= deep || branches > 0 && isTeardown(c.start) {
		return true
	}
	if !ok || len(c.start.task.funcs) > 0 || branches < deep-1 {
		return false
	}
	guard, ok := c.Parent(c.Parent(stmt)).(*ast.IfStmt)
	return ok && c.testsForNil(guard.Cond, op{node: stmt.Call})
}
