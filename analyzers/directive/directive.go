// Package directive reports //poolvet: comments that do not work.
package directive

import (
	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/rule"
)

// Analyzer runs this rule alone. Only the suite, which sees what the other
// rules find, reports unknown rules and directives that suppress nothing.
var Analyzer = Rule.Analyzer()

// Rule is the rule's text and check.
var Rule = &rule.Rule{
	Name:     "directive",
	Severity: rule.Warning,
	Summary:  "A //poolvet: comment is malformed, gives no reason, or suppresses nothing.",
	Why: `A directive is an exception that the next reader has to trust, so it must say why the code is safe. One that is
malformed or gives no reason has no effect. One that suppresses nothing is left over from code that has changed, and
would hide the next fault written there.

A ` + "`bounded`" + ` directive also holds for callers, so it is never reported as unused. It is refused on a function that
merely launches its argument, because there it would hide the starts of every caller.`,
	Bad: `import "os"

func watch(signals <-chan os.Signal, reload func()) {
	//poolvet:ignore rawgo
	go func() {
		<-signals
		reload()
	}()
}`,
	Good: `import "os"

func watch(signals <-chan os.Signal, reload func()) {
	//poolvet:ignore rawgo one watcher for the life of the process
	go func() {
		<-signals
		reload()
	}()
}`,
	Check: check,
}

func check(m *model.Model) (findings []rule.Finding) {
	for _, d := range m.Directives.All {
		if d.Fault != nil {
			findings = append(findings, rule.Finding{Node: d.Comment, Message: d.Fault.Error()})
		}
	}
	for _, d := range m.RefusedBounds {
		findings = append(findings, rule.Finding{
			Node:    d.Comment,
			Message: "bounded is refused on a function that merely launches its argument; put it on the calls that are bounded",
		})
	}
	return findings
}
