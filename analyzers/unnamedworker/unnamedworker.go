// Package unnamedworker reports pools and workers that have no name.
package unnamedworker

import (
	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/remedy"
	"github.com/poolvet/poolvet/internal/rule"
)

// Analyzer runs this rule alone.
var Analyzer = Rule.Analyzer()

// Rule is the rule's text and check.
var Rule = &rule.Rule{
	Name:     "unnamedworker",
	Severity: rule.Warning,
	Manual:   []int{2},
	Summary:  "A pool or its workers have no name.",
	Why: `In a dump of ten thousand goroutines, the first question is whose they are. Go's
answer is pprof labels, which show in profiles, and in tracebacks under
GODEBUG=tracebacklabels=1.

The rule reports a constructor that takes a name and gets none; hand-written workers
that outlive the function that starts them and set no label; and a long-lived pool of
a library that cannot name its workers, if none of its tasks sets a label. Workers that
are joined in that function inherit their caller's labels and need none.`,
	Bad: `func StartWorkers(n int, jobs <-chan func()) {
	for range n {
		go func() {
			for job := range jobs {
				job()
			}
		}()
	}
}`,
	Good: `import (
	"context"
	"runtime/pprof"
)

func StartWorkers(ctx context.Context, n int, jobs <-chan func()) {
	for range n {
		go pprof.Do(ctx, pprof.Labels("pool", "jobs"), func(context.Context) {
			for job := range jobs {
				job()
			}
		})
	}
}`,
	Check: check,
}

func check(m *model.Model) (findings []rule.Finding) {
	for _, unnamed := range m.Unnamed {
		findings = append(findings, rule.Finding{Node: unnamed.Node, Message: message(unnamed), Fix: fix(m, unnamed)})
	}
	return findings
}

func fix(m *model.Model, unnamed model.Unnamed) *analysis.SuggestedFix {
	switch {
	case unnamed.Lib != nil:
		return remedy.NamePool(m, unnamed.Lib)
	case unnamed.Workers != nil:
		return remedy.LabelWorkers(m, unnamed.Workers)
	}
	return nil
}

func message(unnamed model.Unnamed) string {
	switch {
	case unnamed.Pool != nil:
		return unnamed.Pool.Name + " is long-lived, and neither its library nor its tasks name its workers; " +
			"call pprof.Do in the tasks, or use a poolkit pool"
	case unnamed.Workers != nil:
		return "these workers outlive their function and have no name in profiles; run them under pprof.Do, or use a poolkit pool"
	case unnamed.Lib.Row.Is(catalog.Nameless):
		return unnamed.Lib.Name() + " makes a queue with no name, which reports no metrics; use the constructor that takes a config with a Name"
	}
	return unnamed.Lib.Name() + " is given no name; name it after its work"
}
