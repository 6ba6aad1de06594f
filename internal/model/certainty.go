package model

import (
	"go/ast"
	"path/filepath"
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
	case b.isForTests(s.Node):
		r.Presumed = true
	case s.leak != nil && r.Unit != Connection && !s.task.endless && b.doubtOf(s, scope) >= min(tolerance(s, r), mostDoubt-1):
		r.Presumed = true // what the callee starts is mostly a detail of its own, brief or rare
	case s.task.onlyHandsOver() && (r.Unit == Request || slices.ContainsFunc(s.task.ops, isTimeLimit)):
		r.Presumed = true // they pile up only if their receiver stalls, and that is not seen
	case r.Unit == Tick:
		// A loop that does more than start it mostly sweeps a list, or tests whether the work is due.
		r.Presumed = !s.task.endless && (s.Repeat.Frequency == PerElement || b.Size(scope) > thinCode/2)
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

func isTimeLimit(o op) bool { return o.is(isTimer) && o.is(isSelected) }

var testWords = []string{"test", "tests", "testing", "testutil", "testutils", "testhelper", "testhelpers", "mock", "mocks", "fake", "e2e"}

// isForTests reports whether the name of the file of node, or of a folder above it, suggests that only tests use it.
func (b *builder) isForTests(node ast.Node) bool {
	file := strings.TrimSuffix(filepath.Base(b.Fset.Position(node.Pos()).Filename), ".go")
	return !b.Options.Tests && slices.ContainsFunc(slices.Concat(strings.Split(b.folder, "/"), strings.Split(file, "_")), func(word string) bool {
		return slices.Contains(testWords, word)
	})
}
