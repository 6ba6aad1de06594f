// Package unboundedqueue reports queues of work that have no bound.
package unboundedqueue

import (
	"fmt"

	"github.com/poolvet/poolvet/internal/advice"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/rule"
)

// Analyzer runs this rule alone.
var Analyzer = Rule.Analyzer()

// Rule is the rule's text and check.
var Rule = &rule.Rule{
	Name:     "unboundedqueue",
	Severity: rule.Error,
	Manual:   []int{4},
	Summary:  "A queue of work has no bound.",
	Why: `A queue with no bound turns overload into memory: nothing fails and nothing slows
down until the process is killed, and the backlog is lost with it. A full queue is an
early warning that such a queue never gives.

The rule reports a library pool or channel whose queue has no bound, unless each
submit passes a limiter or the code checks the queue's length. That is a warning if
the pool serves one batch that is already in memory, or each submitter waits for its
task. It also reports a constant capacity above 1,000,000.

A slice, list, linked list or heap is reported if one goroutine adds to it, another
takes items from it and works on them, and no length check, wait or token holds the
adding back. That is a warning if nothing wakes the consumer, or load is not seen to
drive the adding, or it has an optional limit that a caller leaves at zero. Result
slices and the worklists of graph walks are not queues.`,
	Bad: `func Relay(in <-chan string, out chan<- string) {
	var waiting []string
	for {
		var to chan<- string
		var first string
		if len(waiting) > 0 {
			to, first = out, waiting[0]
		}
		select {
		case line := <-in:
			waiting = append(waiting, line)
		case to <- first:
			waiting = waiting[1:]
		}
	}
}`,
	Good: `// Relay expects out to have a buffer, and drops what does not fit.
func Relay(in <-chan string, out chan<- string, dropped func(string)) {
	for line := range in {
		select {
		case out <- line:
		default:
			dropped(line)
		}
	}
}`,
	Check: check,
}

func check(m *model.Model) (findings []rule.Finding) {
	for _, pool := range m.Pools {
		if pool.Queue.Excess == model.Huge {
			findings = append(findings, huge(m, "the queue of "+pool.Name, pool.Queue))
		} else if pool.Queue.Excess == model.Unlimited && pool.Grows() {
			findings = append(findings, rule.Finding{Node: pool.Node, Mild: m.HoldsOnlyWhatWaits(pool), Message: pool.Name +
				" limits its workers, but queues their tasks without bound; bound the queue, or use a poolkit pool"})
		}
	}
	for _, limit := range m.UnsetLimits {
		if limit.IsQueue {
			findings = append(findings, rule.Finding{Node: limit.Node, Message: advice.Unset(limit), Mild: true})
		}
	}
	for _, queue := range m.Queues {
		switch {
		case queue.Backlog != nil:
			findings = append(findings, rule.Finding{Node: queue.Node, Message: backlog(queue), Mild: queue.Backlog.Producer.Presumed})
		case queue.Capacity.Excess == model.Huge:
			findings = append(findings, huge(m, queue.Name, queue.Capacity))
		case queue.Capacity.Excess == model.Unlimited:
			findings = append(findings, rule.Finding{Node: queue.Node, Message: queue.Name +
				" holds any number of items; use a buffered channel, and wait or refuse when it is full"})
		}
	}
	return findings
}

func huge(m *model.Model, name string, size model.Size) rule.Finding {
	return rule.Finding{Node: size.At, Message: fmt.Sprintf(
		"%s holds %s items, which is above %d and no real bound; size it for the longest wait that you accept",
		name, code.Text(size.Expr), m.Options.MaxQueue)}
}

func backlog(queue *model.Queue) string {
	driver, remedy := "with each call", "check its length first, and wait or refuse when it is full"
	if producer := queue.Backlog.Producer; producer.Frequency != model.Once {
		driver = "per " + producer.String()
	}
	if queue.Backlog.FeedsItself {
		remedy = "refuse when it is full, as waiting for room can deadlock workers that feed their own queue"
	}
	return fmt.Sprintf("%s grows %s whenever its consumer (%s) falls behind; %s", queue.Name, driver, queue.Backlog.Consumer, remedy)
}
