package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// checkOptional finds the code that leaves one of the limits of home at zero.
func (b *builder) checkOptional(home *types.Package, limits []OptionalLimit) {
	type user struct{ owner, function string }
	byUser, owners := map[user][]OptionalLimit{}, []string{}
	for _, limit := range limits {
		key := user{limit.Owner, limit.User}
		if !slices.ContainsFunc(byUser[key], func(known OptionalLimit) bool { return known.Name == limit.Name && known.IsQueue == limit.IsQueue }) {
			byUser[key], owners = append(byUser[key], limit), append(owners, limit.Owner)
		}
	}
	slices.Sort(owners)
	for _, owner := range slices.Compact(owners) {
		for _, name := range b.Spelled(owner) {
			use := b.Parent(b.Whole(name))
			callee := b.calleeAround(use)
			if obj := b.Info.Uses[name]; obj == nil || obj.Parent() != home.Scope() || callee == nil || callee.Pkg() != home {
				continue
			}
			candidates := byUser[user{owner, callee.Name()}]
			if results := callee.Signature().Results(); results.Len() > 0 && !code.IsError(results.At(0).Type()) {
				candidates = slices.Concat(candidates, byUser[user{owner, ""}])
			}
			for _, limit := range candidates {
				if b.leavesOff(use, limit) && !b.isVouchedFor(use) {
					b.UnsetLimits = append(b.UnsetLimits, UnsetLimit{use, limit})
				}
			}
		}
	}
}

func (b *builder) leavesOff(use ast.Node, limit OptionalLimit) bool {
	if literal, ok := use.(*ast.CompositeLit); ok {
		return omits(literal, limit.Name)
	}
	call := use.(*ast.CallExpr)
	return limit.Slot > 0 && b.Callee(call).Name() == limit.Owner && b.isZero(b.Arg(call, limit.Slot).Expr)
}

// calleeAround returns the function that use calls or, if it is a literal, is passed to. For anything else it returns nil.
func (b *builder) calleeAround(use ast.Node) *types.Func {
	if _, isLiteral := use.(*ast.CompositeLit); isLiteral {
		if use = b.Parent(use); isAddress(use) {
			use = b.Parent(use)
		}
	}
	if call, ok := use.(*ast.CallExpr); ok {
		return b.Callee(call)
	}
	return nil
}

func isAddress(node ast.Node) bool {
	unary, ok := node.(*ast.UnaryExpr)
	return ok && unary.Op == token.AND
}

func omits(literal *ast.CompositeLit, field string) bool {
	return !slices.ContainsFunc(literal.Elts, func(element ast.Expr) bool {
		pair, keyed := element.(*ast.KeyValueExpr)
		return !keyed || code.LastName(pair.Key) == field
	})
}
