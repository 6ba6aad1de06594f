package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// failureOf picks the first steps of the branches in which the call node has failed, and made no pool.
func (c *inquiry) failureOf(node ast.Node) flow.Test {
	var branches []*flow.Step
	note := func(test ast.Expr, value bool) {
		if condition, outcome, _ := c.Branch(test, value); condition != nil {
			switch step := c.graph.At(condition); {
			case step == nil || len(step.Next) != 2:
			case outcome:
				branches = append(branches, step.Next[0])
			default:
				branches = append(branches, step.Next[1])
			}
		}
	}
	call, _ := node.(*ast.CallExpr)
	for _, read := range c.readsOfResults(call) {
		failure := code.IsError(c.TypeOf(read))
		switch test := c.Parent(read).(type) {
		case *ast.BinaryExpr:
			if c.Info.Types[test.Y].IsNil() {
				note(test, failure == (test.Op == token.NEQ))
			}
		case *ast.CallExpr:
			if failure {
				note(test, true) // errors.Is and its like
			}
		}
	}
	return func(s *flow.Step) bool { return slices.Contains(branches, s) }
}

// readsOfResults returns the reads of the variables that call sets, up to where each is set again.
func (b *builder) readsOfResults(call *ast.CallExpr) (reads []ast.Expr) {
	if call == nil {
		return nil
	}
	holders := []*types.Var{b.Holder(call, 0)}
	if b.mayFail(call) {
		holders = append(holders, b.Holder(call, b.TypeOf(call).(*types.Tuple).Len()-1))
	}
	for _, v := range slices.DeleteFunc(holders, func(v *types.Var) bool { return v == nil }) {
		for _, read := range b.Reads(v) {
			if read.Pos() > call.End() && !slices.ContainsFunc(b.Writes(v), func(w code.Write) bool {
				return w.Node.Pos() > call.End() && w.Node.End() < read.Pos() && !b.isConditional(w.Node)
			}) {
				reads = append(reads, read)
			}
		}
	}
	return reads
}
