// Package poolleak reports pools that are left running.
package poolleak

import (
	"fmt"

	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/rule"
)

// Analyzer runs this rule alone.
var Analyzer = Rule.Analyzer()

// Rule is the rule's text and check.
var Rule = &rule.Rule{
	Name:     "poolleak",
	Severity: rule.Error,
	Summary:  "A pool is not shut down on some path, or is built for each request and left running.",
	Why: `The garbage collector never frees a goroutine. When a function makes a pool and drops
it, the workers wait for good, and each call adds more.

The rule follows the libraries whose pools hold goroutines while idle, and hand-written
workers that wait on a channel, through the constructors that return them. A pool that is
stored is reported if each event replaces it, or its owner's Close forgets it. The rule is
silent where the pool is handed to code out of sight, and in main and init.`,
	Bad: `import (
	"context"

	"github.com/poolvet/poolvet/poolkit"
)

func Resize(ctx context.Context, images []string, resize func(context.Context, string) error) error {
	pool, err := poolkit.New(poolkit.CPUBound("resize", 64))
	if err != nil {
		return err
	}
	return poolkit.ForEach(ctx, pool, images, resize)
}`,
	Good: `import (
	"context"

	"github.com/poolvet/poolvet/poolkit"
)

func Resize(ctx context.Context, images []string, resize func(context.Context, string) error) error {
	pool, err := poolkit.New(poolkit.CPUBound("resize", 64))
	if err != nil {
		return err
	}
	defer pool.Shutdown()
	return poolkit.ForEach(ctx, pool, images, resize)
}`,
	Check: check,
}

func check(m *model.Model) (findings []rule.Finding) {
	for _, leak := range m.PoolLeaks {
		findings = append(findings, rule.Finding{Node: leak.Node, Message: message(m, leak), Mild: leak.Presumed})
	}
	return findings
}

func message(m *model.Model, leak model.PoolLeak) string {
	switch {
	case leak.Endless:
		return "the workers of " + leak.Name + " have no way to end, so each call leaves more behind; give them one, or share one pool"
	case leak.Repeat.Frequency != model.Once:
		return fmt.Sprintf("%s is made anew per %s and never shut down; make it once, and share it", leak.Name, leak.Repeat)
	case leak.Ender != nil:
		return fmt.Sprintf("the workers of %s are never shut down, not even by %s; shut them down there", leak.Name, leak.Ender.Name())
	case leak.Exit != nil:
		return fmt.Sprintf("the workers of %s are left running by the return at %s; defer the shutdown", leak.Name, m.Where(leak.Exit))
	}
	return "the workers of " + leak.Name + " are never shut down, so each call leaves more behind; defer the shutdown, or share one pool"
}
