// Package rawgo reports goroutines that are started outside a pool.
package rawgo

import (
	"github.com/poolvet/poolvet/internal/model"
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
	Check:    check,
}

func check(m *model.Model) (findings []rule.Finding) {
	for _, start := range m.Starts {
		findings = append(findings, rule.Finding{Node: start, Message: "goroutine started outside a pool"})
	}
	return findings
}
