package model

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// isWaitOptional reports whether a request may ask the handler not to wait for the goroutine. Other functions
// are left alone, as their callers may all ask to wait.
func (c *inquiry) isWaitOptional(joins []op) bool {
	s := c.start
	if _, handles := c.handles(s.Func); !handles || s.leak != nil || s.task.lasting || c.isConditional(s.Node) ||
		slices.ContainsFunc(joins, func(o op) bool { return o.is(isDeferred) || !c.awaits(o) }) {
		return false
	}
	waits := c.stepsOf(joins)
	skips := func(from *flow.Step) bool { return flow.Find(from, flow.Returns, waits) != nil }
	choice := flow.Find(c.step, func(step *flow.Step) bool { return len(step.Next) == 2 && step.Loop == nil }, waits)
	if choice == nil {
		return false
	}
	guard, ok := c.Parent(choice.Node).(*ast.IfStmt)
	return ok && skips(choice.Next[0]) != skips(choice.Next[1]) && !c.isAboutError(guard.Cond) && c.asksForMode(guard.Cond)
}

// asksForMode reports whether cond names the choice between waiting and not, as a field, a variable or a key of the query does.
func (c *inquiry) asksForMode(cond ast.Expr) (asks bool) {
	code.InspectOwn(cond, func(n ast.Node) {
		switch word := n.(type) {
		case *ast.Ident:
			asks = asks || hasWord(word.Name, modeWords...)
		case *ast.BasicLit:
			asks = asks || hasWord(strings.Trim(word.Value, `"`), modeWords...)
		}
	})
	return asks && c.comesFrom(cond, c.start.Func.Node, 0) && !c.consultsState(cond, c.start.Func.Node, 0)
}
