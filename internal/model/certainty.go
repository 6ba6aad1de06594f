package model

import (
	"go/ast"
	"slices"
	"strings"
)

// IsPresumed reports whether the growth of s rests on a guess that its events are many.
// A false limiter shows that its author expects load.
func (s *Start) IsPresumed() bool { return s.Repeat.Presumed && !s.Flaw.wasMeantAsLimit() }

func (f Flaw) wasMeantAsLimit() bool {
	return !slices.Contains([]FlawKind{0, WaitsAfter, Parked, Abandoned, Overlapping}, f.Kind)
}

// presuming marks r, which repeats scope, if its events may be few, or may not each lead to s.
func (b *builder) presuming(s *Start, scope ast.Node, r Repetition) Repetition {
	switch {
	case r.Frequency < PerEvent:
	case b.isInTestFolder():
		r.Presumed = true
	case s.leak != nil && r.Unit != Connection && !s.task.endless && b.doubtOf(s, scope) >= min(tolerance(s, r), mostDoubt-1):
		r.Presumed = true // what the callee starts is mostly a detail of its own, brief or rare
	case r.Unit == Request && s.task.onlyHandsOver():
		r.Presumed = true // they pile up only if their receiver stalls, and that is not seen
	case r.Unit == Tick && s.Repeat.Frequency == PerElement:
		r.Presumed = true // such a tick mostly sweeps a list, and starts one for each item that it takes out
	case r.Unit == Round:
		loop, _ := scope.(*ast.ForStmt)
		r.Presumed = s.leak != nil || loop != nil && loop.Cond != nil
	case r.Unit == Recursion:
		r.Presumed = b.Size(scope) > thinCode // a long one mostly walks a plan that the program has made
	}
	return r
}

// onlyHandsOver reports whether t sends, and waits for nothing else but a timer.
func (t *task) onlyHandsOver() bool {
	return hasKind(t.ops, opSend) && !slices.ContainsFunc(t.ops, func(o op) bool { return takesTime(o) && o.kind != opSend && !o.is(isTimer) })
}

var testFolders = []string{"test", "tests", "testing", "testutil", "testutils", "testhelper", "testhelpers", "mock", "mocks", "e2e"}

// isInTestFolder reports whether the package's place in its module suggests that only tests use it.
func (b *builder) isInTestFolder() bool {
	return !b.Options.Tests && slices.ContainsFunc(strings.Split(b.folder, "/"), func(name string) bool { return slices.Contains(testFolders, name) })
}
