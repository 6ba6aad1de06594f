// Package sharedstate reports values that repeated goroutines change with no lock.
package sharedstate

import (
	"fmt"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/races"
	"github.com/poolvet/poolvet/internal/rule"
)

// Analyzer runs this rule alone.
var Analyzer = Rule.Analyzer()

// Rule is the rule's text and check.
var Rule = &rule.Rule{
	Name:     "sharedstate",
	Severity: rule.Error,
	Manual:   []int{5, 15, 18},
	Summary:  "Repeated goroutines change one map, *rand.Rand, hash or buffer with no lock.",
	Why: `These values are not safe for concurrent use. Concurrent writes to a map end the
process, and recover cannot stop that. A shared generator repeats numbers or panics,
a shared hash gives wrong sums, and a shared buffer, or a slice that all append to,
loses data.

The rule looks at each launch of which several goroutines are alive at once, at each
request handler, and at the functions that they call, two deep. It reports the first
unguarded change to a value that is the same for all of them: one declared outside the
loop or the handler, passed to each, or held in a package variable. A read lock does
not guard a write, nor does a mutex that each goroutine has to itself.

It is silent where each goroutine has its own value or its own slot of a slice, where
a lock may be held by the task or by a function on the way to the use, and where a
channel's single token takes the place of a lock.`,
	Bad: `import (
	"os"
	"sync"
)

func Sizes(shards [4]string) map[string]int64 {
	sizes := map[string]int64{}
	var wg sync.WaitGroup
	for _, shard := range shards {
		wg.Go(func() {
			if info, err := os.Stat(shard); err == nil {
				sizes[shard] = info.Size()
			}
		})
	}
	wg.Wait()
	return sizes
}`,
	Good: `import (
	"os"
	"sync"
)

func Sizes(shards [4]string) (sizes [4]int64) {
	var wg sync.WaitGroup
	for i, shard := range shards {
		wg.Go(func() {
			if info, err := os.Stat(shard); err == nil {
				sizes[i] = info.Size()
			}
		})
	}
	wg.Wait()
	return sizes
}`,
	Check: check,
}

var remedies = map[races.Kind]string{
	races.Map:    "guard it with a mutex, or give each goroutine its own",
	races.Slice:  "guard it with a mutex, or give each goroutine a slot of its own",
	races.Random: "use the top-level functions of math/rand, or give each goroutine its own",
	races.Hash:   "make one in each goroutine",
	races.Buffer: "give each goroutine its own, or guard it with a mutex",
}

func check(m *model.Model) (findings []rule.Finding) {
	index := races.New(m.Code, m.Locks())
	report := func(crowds []races.Crowd, who string) {
		for _, crowd := range crowds {
			for _, race := range index.Races(crowd) {
				guard, remedy := "with no lock", remedies[race.Kind]
				if race.ReadLocked {
					guard, remedy = "under a read lock only", "take the write lock"
				}
				findings = append(findings, rule.Finding{Node: race.Use, Message: fmt.Sprintf(
					"the %s %s is changed by several %s at once, %s; %s", race.Kind, code.Text(race.Value), who, guard, remedy)})
			}
		}
	}
	report(launched(m), "goroutines")
	report(slices.DeleteFunc(index.Handlers(m.Options.Catalog), func(c races.Crowd) bool { return m.IsTestSupport(c.Task.Node) }), "requests")
	return findings
}

func launched(m *model.Model) (crowds []races.Crowd) {
	for _, launch := range m.Launches {
		// Of several tasks, each may run once.
		if !launch.Repeated || len(launch.Tasks) != 1 {
			continue
		}
		crowd := races.Crowd{Launch: launch.Node, Task: launch.Tasks[0]}
		if launch.Loop != nil {
			crowd.Loop = launch.Loop
		} else if launch.Lib != nil && launch.Lib.Row.Items != 0 {
			crowd.Loop = launch.Node
		}
		crowds = append(crowds, crowd)
	}
	return crowds
}
