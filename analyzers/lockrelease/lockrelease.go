// Package lockrelease reports exits that keep a lock, and ignored TryLock calls.
package lockrelease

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
	Name:     "lockrelease",
	Severity: rule.Error,
	Manual:   []int{9, 10},
	Summary:  "A lock is released on some paths but not on another, or the result of TryLock is ignored.",
	Why: `An exit that keeps a lock blocks everyone who asks for it later. In a service each
request then leaves one more goroutine waiting, until memory runs out. The exit is
usually a rare error path that no test takes. The rule follows each path from Lock,
RLock or a successful TryLock, and reports the return, break or continue that skips
the release.

Code that ignores the result of TryLock runs on without the lock, and its Unlock
releases someone else's hold or ends the process.

The rule does not ask for defer everywhere. It is silent where the release is left
to a helper, a closure or a goroutine, where one condition governs both the lock and
the unlock, and on exits by panic or os.Exit. A function may return holding a lock
if its name, its comment or its callers show that it means to.`,
	Bad: `import (
	"errors"
	"sync"
)

type Account struct {
	mu      sync.Mutex
	balance int
}

func (a *Account) Withdraw(amount int) error {
	a.mu.Lock()
	if amount > a.balance {
		return errors.New("insufficient funds")
	}
	a.balance -= amount
	a.mu.Unlock()
	return nil
}`,
	Good: `import (
	"errors"
	"sync"
)

type Account struct {
	mu      sync.Mutex
	balance int
}

func (a *Account) Withdraw(amount int) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if amount > a.balance {
		return errors.New("insufficient funds")
	}
	a.balance -= amount
	return nil
}`,
	Check: check,
}

func check(m *model.Model) (findings []rule.Finding) {
	index := m.Locks()
	for _, leak := range index.Leaks() {
		state := "locked"
		if leak.Lock.Shared {
			state = "read-locked"
		}
		findings = append(findings, rule.Finding{Node: leak.Node, Mild: m.Code.IsLatent(leak.Node), Message: fmt.Sprintf(
			"%s leaves %s %s, though other paths release it; unlock it first, or defer the unlock",
			leak.Name, leak.Lock, state)})
	}
	for _, call := range index.IgnoredTries() {
		findings = append(findings, rule.Finding{Node: call, Message: fmt.Sprintf(
			"the result of %s is ignored, so what follows may run without the lock; go on only if it is true",
			code.Text(call.Fun))})
	}
	return findings
}
