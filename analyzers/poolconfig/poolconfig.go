// Package poolconfig reports constant settings of a pool that cannot work.
package poolconfig

import (
	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/rule"
)

// Analyzer runs this rule alone.
var Analyzer = Rule.Analyzer()

// Rule is the rule's text and check.
var Rule = &rule.Rule{
	Name:     "poolconfig",
	Severity: rule.Error,
	Summary:  "A pool has constant settings that cannot work.",
	Why: `The rule reports what poolkit.New would refuse at run time; a constant limit that makes
a library hang, skip the work or panic; a weight that a semaphore can never grant; and
a limit that is set after the group has started a task.`,
	Bad: `import "github.com/poolvet/poolvet/poolkit"

func NewPool() (*poolkit.Pool, error) {
	return poolkit.New(poolkit.Config{Name: "orders", MaxWorkers: 16, Queue: poolkit.FIFO(1024)})
}`,
	Good: `import "github.com/poolvet/poolvet/poolkit"

func NewPool() (*poolkit.Pool, error) {
	return poolkit.New(poolkit.Config{Name: "orders", CoreWorkers: 16, CoreTimeout: true, Queue: poolkit.FIFO(1024)})
}`,
	Check: check,
}

func check(m *model.Model) (findings []rule.Finding) {
	for _, misconfig := range m.Misconfigs {
		findings = append(findings, rule.Finding{Node: misconfig.Node, Message: misconfig.Problem})
	}
	return findings
}
