// Package pooldeadlock reports tasks that block on the pool that runs them.
package pooldeadlock

import (
	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/rule"
)

// Analyzer runs this rule alone.
var Analyzer = Rule.Analyzer()

// Rule is the rule's text and check.
var Rule = &rule.Rule{
	Name:     "pooldeadlock",
	Severity: rule.Error,
	Summary:  "A task blocks on its own bounded pool.",
	Why: `Once every worker runs such a task, each waits for a worker that will never be free.
It passes tests, which rarely fill a pool, and hangs under load.

The rule reports a blocking submit, a wait for a child's result and a wait for the
pool's termination, made from a task of the same pool; a submit that can block or run
the task inline, made under a lock that the task takes; and tasks that send their
results on a channel that only their blocked submitter would read. A send on the job
channel of hand-written workers counts as a submit. A wait that has a timeout is not
reported.

poolkit's batches and groups nest safely: given the task's own context, they can run
items on that task's slot. Given an outer context they cannot, and are reported.`,
	Bad: `import "golang.org/x/sync/errgroup"

func Index(shelves [][]string, index func(string) error) error {
	var g errgroup.Group
	g.SetLimit(4)
	for _, books := range shelves {
		g.Go(func() error {
			for _, book := range books {
				g.Go(func() error { return index(book) })
			}
			return nil
		})
	}
	return g.Wait()
}`,
	Good: `import (
	"context"

	"github.com/poolvet/poolvet/poolkit"
)

func Index(ctx context.Context, pool *poolkit.Pool, shelves [][]string, index func(context.Context, string) error) error {
	return poolkit.ForEach(ctx, pool, shelves, func(ctx context.Context, books []string) error {
		return poolkit.ForEach(ctx, pool, books, index)
	})
}`,
	Check: check,
}

func check(m *model.Model) (findings []rule.Finding) {
	for _, deadlock := range m.Deadlocks {
		findings = append(findings, rule.Finding{Node: deadlock.Node, Message: message(deadlock)})
	}
	return findings
}

func message(d model.Deadlock) string {
	remedy := "; do that work inline, or nest poolkit.ForEach with the task's context"
	if d.Lends {
		remedy = "; use poolkit.ForEach or a Group with the task's own context, which lends its slot"
	}
	switch d.Kind {
	case model.AwaitsChild:
		return "a task of " + d.Pool + " waits for another, which hangs once every worker does" + remedy
	case model.AwaitsOwnPool:
		return "a task of " + d.Pool + " waits for all its tasks, and so for itself; wait outside the task"
	case model.BatchWithOuterContext:
		return "a task of " + d.Pool + " runs a batch on it with an outer context, which hangs once every worker does; " +
			"pass the task's own context, which lends its slot"
	case model.RetakesToken:
		return "a goroutine that holds " + d.Pool + " waits to take it again, which hangs once all holders do" + remedy
	case model.SubmitsUnderLock:
		return "a submit to " + d.Pool + " can wait for a task, or run it, while " + d.Lock + " is held, and the task takes that lock; unlock first"
	case model.SendsUnread:
		return "a task keeps its place in " + d.Pool + " until " + d.Channel + " is read, which is only after all have been started; start them from another goroutine"
	case model.FeedsBeforeReading:
		return "this send waits for room in " + d.Pool + " while the workers wait for this goroutine to read " + d.Channel + "; send from another goroutine"
	case model.FeedsOwnQueue:
		return "a worker waits for room in " + d.Pool + ", which only the workers empty, so it hangs once every worker does; do that work inline when it is full"
	default:
		return "a task of " + d.Pool + " waits for room in it, which hangs once every worker does" + remedy
	}
}
