package model

import (
	"go/ast"
	"go/token"
	"slices"
	"time"

	"github.com/poolvet/poolvet/internal/code"
)

// seldom is a period so long that a job which outlasts it is broken, not loaded.
const seldom = 10 * time.Minute

// keepsPace reports whether the goroutines that a clock starts in loop can be expected to
// end in time. At a fixed rate they pile up only if they hang.
func (c *inquiry) keepsPace(loop ast.Stmt) bool {
	s := c.start
	t := s.task
	switch {
	case hasKind(t.ops, opDeadline):
		return true
	case t.lasting || s.Flaw.Kind != 0 && s.Flaw.Kind != WaitsAfter:
		return false
	case s.leak != nil && s.leak.many.Frequency > Fixed:
		return true // what grows is the fan-out, which is reported where it is
	}
	return c.isChore(loop) || c.isBookkeeping(t)
}

// isChore reports whether the start is for a tick that comes seldom, or that is a side task of a loop with other work.
func (c *inquiry) isChore(loop ast.Stmt) bool {
	if ranging, ok := loop.(*ast.RangeStmt); ok {
		return c.period(ranging.X) >= seldom
	}
	for parent := range c.Ancestors(c.start.Node) {
		if tick, ok := parent.(*ast.CommClause); ok && code.Within(tick, loop) && receivedFrom(tick.Comm) != nil {
			return c.period(receivedFrom(tick.Comm)) >= seldom || slices.ContainsFunc(c.Parent(tick).(*ast.BlockStmt).List, func(stmt ast.Stmt) bool {
				other := stmt.(*ast.CommClause)
				return other != tick && other.Comm != nil && !c.givesUp(&ast.BlockStmt{List: other.Body}) && !slices.ContainsFunc(c.opsIn(c.start.Func, other), c.awaits)
			})
		}
	}
	return false
}

// period returns the least time between the ticks of clock, or 0.
func (b *builder) period(clock ast.Expr) time.Duration {
	if field, ok := b.Resolve(clock).(*ast.SelectorExpr); ok {
		clock = field.X
	}
	if made, ok := b.Resolve(clock).(*ast.CallExpr); ok && len(made.Args) == 1 {
		return b.atLeast(made.Args[0])
	}
	return 0
}

// atLeast returns a constant duration, or the unit of which it is a multiple, or 0.
func (b *builder) atLeast(duration ast.Expr) time.Duration {
	n, known := b.Int(duration)
	if product, ok := b.Resolve(duration).(*ast.BinaryExpr); !known && ok && product.Op == token.MUL {
		return max(b.atLeast(product.X), b.atLeast(product.Y))
	}
	return time.Duration(n)
}

// isBookkeeping reports whether t is in plain sight, and only updates what a lock guards.
func (b *builder) isBookkeeping(t *task) bool {
	return !t.dynamic && hasKind(t.ops, opLock) && slices.ContainsFunc(t.ops, op.isState) && !slices.ContainsFunc(t.ops, takesTime) && !hasKind(t.ops, opCall)
}
