package model

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// A limit holds a start back when a count is high. A threshold, such as the size of a batch, sets it off.

// isThreshold reports whether the count that change raises leads to the start by being high, or a multiple of something.
func (r *round) isThreshold(test, change op) bool {
	comparison, ok := r.Parent(test.bound).(*ast.BinaryExpr)
	if !ok || test.depth > 0 || !code.Within(comparison, test.node) ||
		!change.isAny(opInc, opPush) || r.has(r.start.task.ops, test.place, change.kind.opposite()) {
		return false
	}
	count, isOnLeft := comparison.Y, test.bound == comparison.Y
	if isOnLeft {
		count = comparison.X
	}
	if sum, ok := r.Resolve(count).(*ast.BinaryExpr); ok && (sum.Op == token.REM || sum.Op == token.SUB) {
		return sum.Op == token.REM && !test.is(isAwaited) // a difference may be the room that is left
	}
	holdsWhenHigh := (comparison.Op == token.GTR || comparison.Op == token.GEQ) == isOnLeft
	if comparison.Op == token.EQL || comparison.Op == token.NEQ {
		if r.isAtMostOne(test.bound) || !r.isReset(test.place) {
			return false // it is for the first of them, or is reached once
		}
		holdsWhenHigh = comparison.Op == token.EQL
	}
	outcome, decides := r.startsIf(test.node)
	return decides && outcome == (holdsWhenHigh != r.isNegated(comparison, test.node))
}

// isReset reports whether the count p is ever started afresh.
func (b *builder) isReset(p place) bool {
	return slices.ContainsFunc(b.Writes(p.Var), func(w code.Write) bool {
		set, ok := w.Node.(*ast.AssignStmt)
		return ok && set.Tok == token.ASSIGN && b.resizes(p.Var, w.Value.Expr) != opPush
	})
}

// isFlushed reports whether test is of a batch of items, which the starter empties without waiting for the goroutine.
func (r *round) isFlushed(test, change op) bool {
	return r.loop != nil && change.kind == opPush && !test.is(isKeyed|isAwaited) && change.node.Pos() < test.node.Pos() &&
		r.has(r.ops, test.place, opSet, opPop) && !r.has(r.start.task.ops, test.place, opSet, opPop) && len(r.near(r.scope, r.joins)) == 0
}
