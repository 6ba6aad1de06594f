// Package lostreject reports submits that can lose a task unnoticed.
package lostreject

import (
	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/rule"
)

// Analyzer runs this rule alone.
var Analyzer = Rule.Analyzer()

// Rule is the rule's text and check.
var Rule = &rule.Rule{
	Name:     "lostreject",
	Severity: rule.Error,
	Summary:  "A pool can refuse or discard a task, and the code does not notice.",
	Why: `A bounded pool refuses work when it is full. If the result of the submit is dropped,
the task silently never runs, and only under load. If the pool's policy is to discard,
a task that owes a Done or a Close leaves whoever counts on it waiting for good.

A submit that waits for room, or runs the task on the caller, fails only at shutdown,
and is not reported. Nor is a pool of one that only ever runs one method of its owner:
a refusal then means that the job is under way. A poolkit pool that is made in another
package is taken to have the default policy, which refuses; if it has another, assign
the result to _.`,
	Bad: `import "github.com/poolvet/poolvet/poolkit"

func Enqueue(pool *poolkit.Pool, send func()) {
	pool.Go(send)
}`,
	Good: `import (
	"fmt"

	"github.com/poolvet/poolvet/poolkit"
)

func Enqueue(pool *poolkit.Pool, send func()) error {
	if err := pool.Go(send); err != nil {
		return fmt.Errorf("mail not sent: %w", err)
	}
	return nil
}`,
	Check: check,
}

func check(m *model.Model) (findings []rule.Finding) {
	for _, lost := range m.LostRejects {
		message := lost.Lib.Name() + " can refuse the task when it is full, and its result is dropped; handle the refusal, or choose a policy that waits"
		if lost.Owed != "" {
			message = lost.Lib.Subject.String() + " can discard this task, which has to finish or close " + lost.Owed +
				"; use a policy that returns an error, and clean up when it does"
		}
		findings = append(findings, rule.Finding{Node: lost.Lib.Call, Message: message})
	}
	return findings
}
