package model

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"time"

	"github.com/poolvet/poolvet/internal/code"
)

// Growth is certain where load is seen to drive it, and presumed where its events
// may be few or its goroutines brief.

// IsPresumed reports whether the growth of s rests on a guess.
// A false limiter shows that its author expects load.
func (s *Start) IsPresumed() bool { return s.Repeat.Presumed && !s.Flaw.wasMeantAsLimit() }

func (f Flaw) wasMeantAsLimit() bool {
	return !slices.Contains([]FlawKind{0, WaitsAfter, Parked, Abandoned, WaitSkipped, Overlapping}, f.Kind)
}

// presumes reports whether it is a guess that r, which repeats scope, makes the goroutines of s pile up.
func (b *builder) presumes(s *Start, scope ast.Node, r Repetition) bool {
	return r.Frequency == PerEvent && (b.mayBeFew(s, scope, r) || b.isRare(s) || b.mayBeBrief(s, r))
}

// mayBeFew reports whether the events may be few, or may not each lead to s.
func (b *builder) mayBeFew(s *Start, scope ast.Node, r Repetition) bool {
	if s.leak != nil && isCalleesDetail(s, r, b.doubtOf(s, scope)) {
		return true
	}
	switch r.Unit {
	case Connection:
		loop, ok := scope.(*ast.ForStmt)
		return r.Presumed || ok && b.acceptsPrivately(loop)
	case Tick:
		// A loop that does more than start it mostly sweeps a list, or tests whether the work is due.
		return !s.task.endless && (s.Repeat.Frequency == PerElement || b.Size(scope) > thinCode/2)
	case Request:
		return s.leak != nil && !s.task.endless && len(s.task.funcs) == 0 // work that the handler does not write is mostly a notification
	case Round:
		loop, _ := scope.(*ast.ForStmt)
		return s.leak != nil || loop != nil && (loop.Cond != nil || hasKind(b.opsIn(s.Func, loop), opRecv))
	case Recursion, Line:
		return b.Size(scope) > thinCode // a long one mostly walks a plan, or output, that the program has made
	}
	return r.Presumed
}

// isCalleesDetail reports whether what the call s starts behind doubt is likely to be the callee's own affair, brief or rare.
func isCalleesDetail(s *Start, r Repetition, doubt int) bool {
	return r.Unit != Connection && !s.task.endless && doubt >= min(tolerance(s, r), mostDoubt-1)
}

// isRare reports whether only failures lead to s, or it restarts a service. Those mostly end the events too.
func (b *builder) isRare(s *Start) bool {
	return b.runsCommand(s.task, "restart") || b.isOnError(s.Node) || s.leak != nil && s.leak.from != nil && b.isOnError(s.leak.from.Node)
}

// mayBeBrief reports whether the goroutines of s pile up only on a stall that is not seen.
func (b *builder) mayBeBrief(s *Start, r Repetition) bool {
	t := s.task
	return s.leak == nil && !t.lasting && (b.isBookkeeping(t) || b.isDelayedUpdate(t) || b.onlyMeasures(s)) ||
		t.onlyHandsOver() && (r.Unit == Request || slices.ContainsFunc(t.ops, isTimeLimit))
}

// onlyMeasures reports whether s runs a function that is named for recording a metric, cannot fail, and is not seen to wait.
func (b *builder) onlyMeasures(s *Start) bool {
	stmt, ok := s.Node.(*ast.GoStmt)
	if !ok || slices.ContainsFunc(s.task.ops, func(o op) bool { return o.kind != opCall && takesTime(o) }) {
		return false
	}
	function, _ := b.unwrapped(stmt.Call.Fun)
	name := code.LastName(function)
	signature, _ := code.Shape(b.TypeOf(function)).(*types.Signature)
	return signature != nil && signature.Results().Len() == 0 && hasWord(firstWord(name), recordWords...) && hasWord(name, metricWords...)
}

// isDelayedUpdate reports whether t waits a little for a timer, and then only changes what a lock guards, or closes a channel.
func (b *builder) isDelayedUpdate(t *task) bool {
	i := slices.IndexFunc(t.ops, func(o op) bool { return o.is(isTimer|isSleep) && o.node != nil })
	if i < 0 || t.dynamic || !hasKind(t.ops, opLock, opClose) || hasKind(t.ops, opCall) || b.delayOf(t.ops[i]) >= time.Minute {
		return false
	}
	return !slices.ContainsFunc(t.ops, func(o op) bool {
		locksFirst := o.kind == opLock && o.node != nil && o.node.Pos() < t.ops[i].node.Pos()
		return locksFirst || takesTime(o) && !o.is(isTimer|isSleep) && (o.kind != opRecv || !o.is(isSelected))
	})
}

// delayOf returns the least time that a sleep, or a receive from a timer, takes, or 0.
func (b *builder) delayOf(wait op) time.Duration {
	if receive, ok := wait.node.(*ast.UnaryExpr); ok {
		return b.period(receive.X)
	} else if sleep, ok := wait.node.(*ast.CallExpr); ok && wait.depth == 0 && len(sleep.Args) == 1 {
		return b.atLeast(sleep.Args[0])
	}
	return 0
}

// onlyHandsOver reports whether t sends, and waits for nothing else but a timer.
func (t *task) onlyHandsOver() bool {
	return hasKind(t.ops, opSend) && !slices.ContainsFunc(t.ops, func(o op) bool { return takesTime(o) && o.kind != opSend && !o.is(isTimer) })
}

func isTimeLimit(o op) bool { return o.is(isTimer) && o.is(isSelected) }

// presumesBacklog reports whether it is a guess that producer outruns the loop that consumes its items.
func (b *builder) presumesBacklog(producer Repetition, loop ast.Stmt, dispatches, wakes bool) bool {
	switch {
	case producer.Frequency == Once:
		return !b.isOnPool(loop) // a pool is built for load
	case dispatches:
		return b.Size(loop) > largeCode // a long one mostly gets back what it has asked for
	}
	return producer.Presumed || !wakes || producer.Unit == Connection && b.polls(loop) // it may be a registry, which a clock prunes
}

// isOnPool reports whether loop is that of a pool's workers.
func (b *builder) isOnPool(loop ast.Stmt) bool {
	return loop != nil && slices.ContainsFunc(b.pursue(b.Enclosing(loop)).found, func(inv invocation) bool {
		s := cmp.Or(b.starts[b.Parent(inv.call)], b.starts[inv.call])
		return s != nil && s.Verdict == Pooled
	})
}
