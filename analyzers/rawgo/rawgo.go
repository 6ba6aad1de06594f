// Package rawgo reports goroutines that are started outside a pool.
package rawgo

import (
	"go/ast"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/remedy"
	"github.com/poolvet/poolvet/internal/rule"
)

// Analyzer runs this rule alone.
var Analyzer = Rule.Analyzer()

// Rule is the rule's text and check.
var Rule = &rule.Rule{
	Name:     "rawgo",
	Severity: rule.Warning,
	Manual:   []int{3},
	Summary:  "A goroutine is started outside a pool.",
	Why: `A lone goroutine cannot pile up by itself, but nothing names it, stops it or hears of
its failure, and it begins to pile up on the day that someone calls its function in a
loop. The rule marks each go statement, WaitGroup.Go and catalogued launcher that is
not part of a pool. One at a time (joined before the next, behind a running flag, in a
sync.Once) counts as lone.

Hand-written pools pass: a fixed number of workers, or a limiter that is taken before
the start. The setting strict reports those too. poolkit.Start is the approved form for
one long-lived goroutine.`,
	Bad: `import "context"

func Watch(ctx context.Context, follow func(context.Context) error) {
	go follow(ctx)
}`,
	Good: `import (
	"context"

	"github.com/poolvet/poolvet/poolkit"
)

func Watch(ctx context.Context, follow func(context.Context) error) *poolkit.Routine {
	return poolkit.Start(ctx, "config-watcher", follow)
}`,
	Check: check,
}

func check(m *model.Model) (findings []rule.Finding) {
	for _, s := range m.Starts {
		switch {
		case s.IsCall() || s.IsApproved() || s.IsBlamedOnPool():
		case s.Verdict == model.Lone:
			findings = append(findings, rule.Finding{Node: s.Node, Fix: remedy.Routine(m, s), Message: subject(s) +
				" outside a pool; submit it to one, or use poolkit.Start if it is long-lived"})
		case s.Verdict == model.Pooled && m.Options.Strict && s.IsHandWritten():
			findings = append(findings, rule.Finding{Node: s.Node, Message: subject(s) +
				" in a hand-written pool, which strict mode does not accept; use a poolkit pool"})
		}
	}
	return findings
}

func subject(s *model.Start) string {
	if s.Lib != nil {
		return s.Lib.Name() + " starts a goroutine"
	}
	function := ast.Unparen(s.Node.(*ast.GoStmt).Call.Fun)
	if _, literal := function.(*ast.FuncLit); literal {
		return "a goroutine is started"
	}
	return code.Text(function) + " runs on a goroutine"
}
