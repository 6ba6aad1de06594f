// Package fanout reports a goroutine for each element of a collection.
package fanout

import (
	"github.com/poolvet/poolvet/internal/advice"
	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/remedy"
	"github.com/poolvet/poolvet/internal/rule"
)

// Analyzer runs this rule alone.
var Analyzer = Rule.Analyzer()

// Rule is the rule's text and check.
var Rule = &rule.Rule{
	Name:     "fanout",
	Severity: rule.Warning,
	Manual:   []int{3},
	Summary:  "One goroutine is started for each element of a collection whose size the code does not fix.",
	Why: `The number of goroutines, and of the files and connections that they open, is then up
to the input. A wait after the loop joins them and limits nothing; neither does a rate
limiter, nor a semaphore that is taken inside the goroutine.

This is a warning because many such lists are short (listeners, shards, backends), and
the code does not show which. Arrays, literals, slices made with a configured length
and batches of fixed size pass. For a list that you know to be short, say so with
//poolvet:bounded and the reason.`,
	Bad: `import "sync"

func Notify(users []string, send func(string)) {
	var wg sync.WaitGroup
	for _, user := range users {
		wg.Go(func() { send(user) })
	}
	wg.Wait()
}`,
	Good: `import (
	"context"

	"github.com/poolvet/poolvet/poolkit"
)

func Notify(ctx context.Context, pool *poolkit.Pool, users []string, send func(context.Context, string) error) error {
	return poolkit.ForEach(ctx, pool, users, send)
}`,
	Check: check,
}

func check(m *model.Model) (findings []rule.Finding) {
	for _, s := range m.Growing(model.FanOut) {
		findings = append(findings, rule.Finding{Node: s.Node, Message: advice.Growth(s), Fix: remedy.TakeFirst(m, s)})
	}
	return findings
}
