// Package unboundedpool reports pools and groups with no real limit on their workers.
package unboundedpool

import (
	"cmp"
	"fmt"

	"github.com/poolvet/poolvet/internal/advice"
	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/rule"
)

// Analyzer runs this rule alone.
var Analyzer = Rule.Analyzer()

// Rule is the rule's text and check.
var Rule = &rule.Rule{
	Name:     "unboundedpool",
	Severity: rule.Error,
	Manual:   []int{4},
	Summary:  "A pool or group has no real limit on its workers.",
	Why: `A pool with no limit looks safe and behaves like a bare go statement. The rule reports
a constructor whose arguments mean no limit (zero means something else in each
library) and a library's default pool, unless each submit passes a limiter; a group
with no limit that is fed repeatedly, as a warning if only for each element; a
constant limit above 100,000; and a limit that is the length of the input, as a warning if
that is a list which the code holds or works out, rather than a parameter. A batch call
with no limit draws a warning too, and so does an optional limit that a caller leaves at zero.`,
	Bad: `import "golang.org/x/sync/errgroup"

func Consume(jobs <-chan string, run func(string) error) error {
	var g errgroup.Group
	for job := range jobs {
		g.Go(func() error { return run(job) })
	}
	return g.Wait()
}`,
	Good: `import "golang.org/x/sync/errgroup"

func Consume(jobs <-chan string, run func(string) error) error {
	var g errgroup.Group
	g.SetLimit(16)
	for job := range jobs {
		g.Go(func() error { return run(job) })
	}
	return g.Wait()
}`,
	Check: check,
}

func check(m *model.Model) (findings []rule.Finding) {
	for _, pool := range m.Pools {
		if message := advice.Oversize(pool.Name, pool.Workers, m.Options.MaxWorkers); message != "" {
			findings = append(findings, rule.Finding{Node: pool.Workers.At, Message: message, Mild: m.IsPerElement(pool.Workers)})
		} else if pool.Workers.Excess == model.Unlimited && pool.Grows() {
			findings = append(findings, unlimited(pool))
		}
	}
	for _, oversize := range m.Oversizes {
		message := advice.Oversize(cmp.Or(oversize.Name, "the loop"), oversize.Size, m.Options.MaxWorkers)
		findings = append(findings, rule.Finding{Node: oversize.Size.At, Message: message, Mild: m.IsPerElement(oversize.Size)})
	}
	for _, limit := range m.UnsetLimits {
		if !limit.IsQueue {
			findings = append(findings, rule.Finding{Node: limit.Node, Message: advice.Unset(limit), Mild: true})
		}
	}
	for _, s := range m.Starts {
		if s.IsForeignSubmit() && s.Verdict > model.Lone {
			findings = append(findings, rule.Finding{Node: s.Node, Mild: s.Verdict == model.FanOut || s.IsPresumed(), Message: advice.Rate(s) + advice.Route(s) +
				", in a group with no limit; give the group a limit"})
		}
	}
	return findings
}

func unlimited(pool *model.Pool) rule.Finding {
	finding := rule.Finding{Node: pool.Workers.At, Mild: pool.Row.Role == catalog.Batch}
	switch {
	case pool.IsGroup():
		finding.Mild, finding.Message = pool.Feeder.Verdict == model.FanOut || pool.Feeder.IsPresumed(), advice.GroupGrowth(pool)
	case pool.Row.Is(catalog.DefaultPool):
		finding.Message = pool.Name + " uses the library's default pool, which has no limit; submit to a poolkit pool, or to one of your own with a size"
	case pool.Workers.Expr != nil:
		finding.Message = fmt.Sprintf("a size of %s leaves %s with no limit on its workers; give it a realistic size of at least 1",
			code.Text(pool.Workers.Expr), pool.Name)
	default:
		finding.Message = pool.Name + " has no limit on its workers; give it one, or use a poolkit pool"
	}
	return finding
}
