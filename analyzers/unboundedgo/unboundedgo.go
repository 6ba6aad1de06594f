// Package unboundedgo reports a goroutine for each event, with no limit.
package unboundedgo

import (
	"github.com/poolvet/poolvet/internal/advice"
	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/rule"
)

// Analyzer runs this rule alone.
var Analyzer = Rule.Analyzer()

// Rule is the rule's text and check.
var Rule = &rule.Rule{
	Name:     "unboundedgo",
	Severity: rule.Error,
	Manual:   []int{3},
	Summary:  "One goroutine is started for each connection, message, request, tick or recursive call, with no limit.",
	Why: `Whenever events arrive faster than their goroutines end, the goroutines pile up until
the process runs out of memory or file descriptors. That happens just when something
downstream is already slow.

A limiter counts if it is taken before the start on every path, and given back only
when the goroutine ends. The rule follows calls, within the package and across the
project's packages, and reports the call that is repeated, with the chain that leads
to the start. Goroutines that end with their request or connection share its bound.

It is a warning where the events may be few or the goroutine brief: on a channel that
the project fills out of sight of any request or read, deep in a callee, for each
item that a tick sweeps, or in a folder of test helpers.

Connections and other long-lived work must start at once or be refused: in a queue
they would wait for others that may never end.`,
	Bad: `import "net"

func Serve(ln net.Listener, handle func(net.Conn)) error {
	for {
		conn, err := ln.Accept()
		if err != nil {
			return err
		}
		go handle(conn)
	}
}`,
	Good: `import (
	"net"

	"github.com/poolvet/poolvet/poolkit"
)

func Serve(ln net.Listener, handle func(net.Conn)) error {
	pool, err := poolkit.New(poolkit.Dedicated("connections", 1000))
	if err != nil {
		return err
	}
	defer pool.Shutdown()
	for {
		conn, err := ln.Accept()
		if err != nil {
			return err
		}
		if pool.Go(func() { handle(conn) }) != nil {
			conn.Close()
		}
	}
}`,
	Check: check,
}

func check(m *model.Model) (findings []rule.Finding) {
	for _, s := range m.Growing(model.Unbounded) {
		findings = append(findings, rule.Finding{Node: s.Node, Message: advice.Growth(s), Mild: s.IsPresumed()})
	}
	return findings
}
