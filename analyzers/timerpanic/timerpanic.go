// Package timerpanic reports timer and periodic tasks whose panic ends the process.
package timerpanic

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/rule"
	"github.com/poolvet/poolvet/internal/ticks"
)

// Analyzer runs this rule alone.
var Analyzer = Rule.Analyzer()

// Rule is the rule's text and check.
var Rule = &rule.Rule{
	Name:     "timerpanic",
	Severity: rule.Error,
	Off:      true,
	Manual:   []int{12},
	Summary:  "A panic in a timer or periodic task ends the process.",
	Why: `A timer's function and a ticker's loop run in goroutines of their own. No request
handler's recover stands above them, so one bad run of a minor job ends the whole
service. The rule reports time.AfterFunc, the periodic jobs of catalogued schedulers,
and goroutines that work on each tick of a ticker or between sleeps, unless the task
or its pool recovers.

Tasks that only signal, cancel, count or log are not reported. Recover in a function
that does one run, so that the next run still happens, or use poolkit's Scheduler,
which reports the failure.

The rule is off by default, because many programs choose to crash on any panic.`,
	Bad: `import "time"

func Expire(after time.Duration, evict func()) *time.Timer {
	return time.AfterFunc(after, func() { evict() })
}`,
	Good: `import (
	"log"
	"time"
)

func Expire(after time.Duration, evict func()) *time.Timer {
	return time.AfterFunc(after, func() {
		defer func() {
			if failure := recover(); failure != nil {
				log.Printf("evicting: %v", failure)
			}
		}()
		evict()
	})
}`,
	Check: check,
}

func check(m *model.Model) (findings []rule.Finding) {
	periodic := exposure(m.Code, func(task *code.Func) []ast.Stmt { return ticks.Work(m.Code, task) })
	whole := exposure(m.Code, func(task *code.Func) []ast.Stmt { return task.Body.List })
	for _, launch := range m.Launches {
		if launch.Recovers {
			continue
		}
		what, isExposed := "this goroutine's periodic work", periodic
		if lib := launch.Lib; lib != nil && (lib.Row.Role == catalog.Timer || lib.Row.Is(catalog.Periodic)) {
			what, isExposed = "the task of "+code.Text(lib.Call.Fun), whole
		}
		if slices.ContainsFunc(launch.Tasks, isExposed) {
			findings = append(findings, rule.Finding{Node: launch.Node, Message: fmt.Sprintf(
				"a panic in %s ends the process; recover in each run, or use a poolkit.Scheduler", what)})
		}
	}
	return findings
}

// exposure returns a test of whether the work of a task can panic unrecovered. It reads each task once, however often that is launched.
func exposure(p *code.Package, work func(*code.Func) []ast.Stmt) func(*code.Func) bool {
	exposed := map[*code.Func]bool{}
	return func(task *code.Func) bool {
		if _, known := exposed[task]; !known {
			exposed[task] = !p.Recovers(task) && slices.ContainsFunc(work(task), func(stmt ast.Stmt) bool { return p.MayPanic(stmt) })
		}
		return exposed[task]
	}
}
