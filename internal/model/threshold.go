package model

import (
	"go/ast"
	"go/token"

	"github.com/poolvet/poolvet/internal/code"
)

// A limit holds a start back when a count is high. A threshold, such as the size of a batch, sets it off.

// isThreshold reports whether the count that change raises leads to the start by being high.
func (r *round) isThreshold(test, change op) bool {
	step := r.graph.At(test.node)
	if test.depth > 0 || !change.isAny(opInc, opPush) || !r.approach.Decides(step) || r.has(r.start.task.ops, test.place, change.kind.opposite()) {
		return false
	}
	holds, known := r.holdsWhenHigh(test)
	startsIfTrue := r.approach.Has(step.Next[0]) && step.Next[0] != r.graph.Head(r.loop)
	return known && holds == startsIfTrue
}

// holdsWhenHigh reports whether a high count makes the condition of test true, or else false.
func (b *builder) holdsWhenHigh(test op) (holds, known bool) {
	comparison, ok := b.Parent(test.bound).(*ast.BinaryExpr)
	if !ok || !code.Within(comparison, test.node) {
		return false, false
	}
	switch comparison.Op {
	case token.GTR, token.GEQ:
		holds = test.bound == comparison.Y
	case token.LSS, token.LEQ:
		holds = test.bound == comparison.X
	case token.EQL:
		holds = true
	}
	for parent, child := range b.Ancestors(comparison) {
		if child == test.node {
			break
		} else if _, negates := parent.(*ast.UnaryExpr); negates {
			holds = !holds
		}
	}
	return holds, true
}

// isFlushed reports whether test is of a batch of items, which the starter empties without waiting for the goroutine.
func (r *round) isFlushed(test, change op) bool {
	return r.loop != nil && change.kind == opPush && !test.is(isKeyed|isAwaited) && change.node.Pos() < test.node.Pos() &&
		r.has(r.ops, test.place, opSet, opPop) && !r.has(r.start.task.ops, test.place, opSet, opPop) && len(r.near(r.scope, r.joins)) == 0
}
