// Package lostdone reports paths through a task that skip its WaitGroup.Done.
package lostdone

import (
	"fmt"
	"go/token"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/dones"
	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/rule"
)

// Analyzer runs this rule alone.
var Analyzer = Rule.Analyzer()

// Rule is the rule's text and check.
var Rule = &rule.Rule{
	Name:     "lostdone",
	Severity: rule.Error,
	Manual:   []int{14},
	Summary:  "A path through a goroutine skips its WaitGroup.Done.",
	Why: `One missed Done blocks Wait for good, and with it the request or the shutdown that
waits. The rule reports each return that a task can reach before it has called Done,
deferred it or left it to other code. In a worker that calls Done for each job from a
channel, it reports a continue that passes over the call. An exported function that is
handed its group counts as a task, wherever it is started.

A panic skips a Done that is not deferred. Usually the process ends and nobody is
left waiting, so the rule reports this only where the task or its pool recovers.

It is silent where the group goes to a helper, a callback or another goroutine, where
one condition governs both Add and Done, and on exits by panic or os.Exit.

The suggested fix defers Done once, at the top of the task. It is offered only where
Done was already the last thing that the task did, so nothing changes on the paths
that were right. WaitGroup.Go does the counting itself.`,
	Bad: `import (
	"log"
	"os"
	"sync"
)

func RemoveShards(shards [4]string) {
	var wg sync.WaitGroup
	for _, shard := range shards {
		wg.Add(1)
		go func() {
			if err := os.Remove(shard); err != nil {
				log.Print(err)
				return
			}
			wg.Done()
		}()
	}
	wg.Wait()
}`,
	Good: `import (
	"log"
	"os"
	"sync"
)

func RemoveShards(shards [4]string) {
	var wg sync.WaitGroup
	for _, shard := range shards {
		wg.Add(1)
		go func() {
			defer wg.Done()
			if err := os.Remove(shard); err != nil {
				log.Print(err)
			}
		}()
	}
	wg.Wait()
}`,
	Check: check,
}

func check(m *model.Model) (findings []rule.Finding) {
	index, seen := dones.New(m.Code), map[token.Pos]bool{}
	report := func(debts []*dones.Debt, poolRecovers bool) {
		for _, debt := range debts {
			for _, f := range unpaid(m.Code, debt, poolRecovers) {
				if !seen[f.Node.Pos()] {
					seen[f.Node.Pos()], findings = true, append(findings, f)
				}
			}
		}
	}
	for _, launch := range m.Launches {
		for _, task := range launch.Tasks {
			report(index.Debts(launch.Node, task), launch.Recovers)
		}
	}
	report(index.Presumed(), false)
	return findings
}

func unpaid(p *code.Package, debt *dones.Debt, poolRecovers bool) (findings []rule.Finding) {
	skips := debt.Skips()
	if len(skips) > 0 {
		fix, remedy := debt.Fix(), "call it on this path too"
		if fix != nil {
			remedy = fmt.Sprintf("defer %s.Done() at the top of the task", debt.Group)
		}
		for _, exit := range skips {
			findings = append(findings, rule.Finding{Node: exit.Node, Fix: fix, Mild: p.IsLatent(exit.Node), Message: fmt.Sprintf(
				"%s skips %s.Done, so %[2]s.Wait never returns; %s", exit.Name, debt.Group, remedy)})
		}
	} else if call := debt.Exposed(poolRecovers); call != nil {
		findings = append(findings, rule.Finding{Node: call, Fix: debt.Fix(), Message: fmt.Sprintf(
			"%s.Done is not deferred, and a panic in this task is recovered, so %[1]s.Wait would then never return; defer it", debt.Group)})
	}
	return findings
}
