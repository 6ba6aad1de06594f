package model

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// stepsAt picks the steps of ops.
func (c *inquiry) stepsAt(ops []op) flow.Test {
	return func(s *flow.Step) bool {
		return slices.ContainsFunc(ops, func(o op) bool { return c.graph.At(o.node) == s })
	}
}

// stepsOf picks the steps of ops. A loop that collects results counts as a
// whole, and so does a test that there is something to wait for.
func (c *inquiry) stepsOf(ops []op) flow.Test {
	steps := map[*flow.Step]bool{}
	for _, o := range ops {
		steps[c.graph.At(o.node)] = true
		for parent := range c.Ancestors(o.node) {
			if code.Within(c.start.Node, parent) {
				break
			}
			if guard, ok := parent.(*ast.IfStmt); ok && c.testsForNil(guard.Cond, o) {
				steps[c.graph.At(guard.Cond)] = true
			} else if isLoop(parent) {
				steps[c.graph.Head(parent.(ast.Stmt))] = true
			}
		}
	}
	return func(s *flow.Step) bool { return steps[s] }
}

// testsForNil reports whether cond asks only if what o acts on is there.
func (c *inquiry) testsForNil(cond ast.Expr, o op) bool {
	test, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if !ok || test.Op != token.NEQ || !c.Info.Types[test.Y].IsNil() {
		return false
	}
	tested := c.placeOf(test.X)
	if call, ok := o.node.(*ast.CallExpr); ok && tested.Var != nil && (c.Ref(call.Fun).Var == tested.Var || c.Receiver(call.Fun).Var == tested.Var) {
		return true
	}
	return tested.Var != nil && tested.Var == o.place.Var
}

func (c *inquiry) near(scope ast.Node, test func(op) bool) (ops []op) {
	for _, o := range c.opsNear(c.start.Func, scope, c.start.Node) {
		if test(o) {
			ops = append(ops, o)
		}
	}
	return ops
}
