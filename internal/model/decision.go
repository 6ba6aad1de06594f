package model

import (
	"go/ast"
	"go/types"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// A decision is often made under a lock, kept in a local flag, and acted on after the unlock.

// startsIf returns the outcome of cond that leads to the start, itself or through a flag that it sets.
func (r *round) startsIf(cond ast.Node) (outcome, decides bool) {
	if step := r.graph.At(cond); r.approach.Decides(step) {
		return r.startsIfTrue(step), true
	}
	guard, ok := r.Parent(cond).(*ast.IfStmt)
	if !ok {
		return false, false
	}
	for _, stmt := range guard.Body.List[:min(len(guard.Body.List), farthestStatement)] {
		set, ok := stmt.(*ast.AssignStmt)
		if !ok || r.Info.Types[set.Rhs[0]].Value == nil {
			continue
		}
		if read := r.decidingRead(set.Lhs[0], guard); read != nil {
			step := r.graph.At(read)
			return r.startsIfTrue(step) == (r.isTrue(set.Rhs[0]) != r.isNegated(read, step.Node)), true
		}
	}
	return false, false
}

// startsIfTrue reports whether the start lies on the true side of a step that decides it.
func (r *round) startsIfTrue(step *flow.Step) bool {
	return r.approach.Has(step.Next[0]) && step.Next[0] != r.graph.Head(r.loop)
}

// isNegated reports whether part stands under an odd number of negations in cond.
func (b *builder) isNegated(part, cond ast.Node) (negated bool) {
	for parent, child := range b.Ancestors(part) {
		if child == cond {
			break
		} else if _, negates := parent.(*ast.UnaryExpr); negates {
			negated = !negated
		}
	}
	return negated
}

// decidingRead returns where flag, if it is a local one, decides the start after guard, or nil.
func (r *round) decidingRead(flag ast.Expr, guard *ast.IfStmt) ast.Expr {
	const mostReads = 8
	v := r.Ref(flag).Var
	if !code.IsLocal(v) || !code.IsBasic(v.Type(), types.IsBoolean) {
		return nil
	}
	later := code.From(r.Reads(v), guard.End(), func(read ast.Expr) ast.Node { return read })
	for _, read := range later[:min(len(later), mostReads)] {
		if r.approach.Decides(r.graph.At(read)) {
			return read
		}
	}
	return nil
}

// sharesDecision reports whether node sits beside an assignment to a local
// flag that later decides the start.
func (r *round) sharesDecision(node ast.Node) (shares bool) {
	for parent := range r.Ancestors(node) {
		if guard, ok := parent.(*ast.IfStmt); ok {
			code.InspectOwn(guard, func(n ast.Node) {
				name, ok := n.(*ast.Ident)
				shares = shares || ok && r.decidingRead(name, guard) != nil
			})
			break
		}
	}
	return shares
}
