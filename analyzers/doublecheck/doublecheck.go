// Package doublecheck reports lazy initialisation that checks outside its lock.
package doublecheck

import (
	"fmt"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/rule"
)

// Analyzer runs this rule alone.
var Analyzer = Rule.Analyzer()

// Rule is the rule's text and check.
var Rule = &rule.Rule{
	Name:     "doublecheck",
	Severity: rule.Error,
	Manual:   []int{1, 16},
	Summary:  "Lazy initialisation reads a plain variable outside the lock that guards its write.",
	Why: `A check made before taking the lock races with the write made under it. Go's memory
model then lets a goroutine see the pointer or flag set, and the value behind it half
built. If the check is a map lookup, the runtime can end the process with "concurrent
map read and map write". A check in front of sync.Once.Do has the same race.

Use sync.OnceValue, whose fast path is one atomic load. Where initialisation can fail
and must be tried again, keep the value in an atomic.Pointer, or make the first check
under the lock or its read half.

The rule is silent if any lock may be held at the first check, or by all of the
function's callers. With no second check under the lock, it reports only a getter:
other code may be the variable's one writer, which can read it freely.`,
	Bad: `import (
	"regexp"
	"sync"
)

var (
	mu   sync.Mutex
	word *regexp.Regexp
)

func Word() *regexp.Regexp {
	if word == nil {
		mu.Lock()
		defer mu.Unlock()
		if word == nil {
			word = regexp.MustCompile("[a-z]+")
		}
	}
	return word
}`,
	Good: `import (
	"regexp"
	"sync"
)

var Word = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("[a-z]+")
})`,
	Check: check,
}

func check(m *model.Model) (findings []rule.Finding) {
	for _, c := range m.Locks().DoubleChecks() {
		remedy := "check only under the lock, or use sync.OnceValue or an atomic"
		switch {
		case c.IsOnce:
			remedy = "call Do without checking first"
		case c.IsMap:
			remedy = "look it up under the lock or its read half, or use a sync.Map"
		}
		findings = append(findings, rule.Finding{Node: c.Read, Message: fmt.Sprintf(
			"%s is read outside %s, which guards its initialisation, so the read races with that write; %s",
			code.Text(c.Read), c.Guard, remedy)})
	}
	return findings
}
