package locks

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// tellsHeld reports whether step is a condition that may tell the paths that
// hold the lock from those that do not. A search cannot know which way it goes.
func (h *history) tellsHeld(step *flow.Step) bool {
	if len(step.Next) != 2 || h.before[step].must&h.bit != 0 {
		return false
	}
	if h.tokens == nil {
		h.collectTokens()
	}
	if step.Node == nil {
		return false
	}
	terms := h.pkg.Terms(step.Node)
	if clause, ok := h.pkg.Parent(step.Node).(*ast.CaseClause); ok {
		if choice, ok := h.pkg.Parent(h.pkg.Parent(clause)).(*ast.SwitchStmt); ok && choice.Tag != nil {
			terms = append(terms, h.pkg.Terms(choice.Tag)...)
		}
	}
	return slices.ContainsFunc(terms, func(term types.Object) bool { return h.tokens[term] })
}

// collectTokens finds what may record whether the lock is held: the terms of
// the conditions around its events, and what is assigned under those conditions.
func (h *history) collectTokens() {
	h.tokens = map[types.Object]bool{}
	note := func(expr ast.Node) {
		for _, term := range h.pkg.Terms(expr) {
			h.tokens[term] = true
		}
	}
	seen := map[ast.Node]bool{h.code.Body: true}
	for _, e := range h.own {
		for _, guard := range h.pkg.Guards(e.node) {
			note(guard)
			note(h.pkg.Resolve(guard))
		}
		block := h.pkg.Parent(e.step.Node)
		if seen[block] {
			continue
		}
		seen[block] = true
		if stmt, ok := block.(ast.Stmt); ok {
			code.Lists(stmt, func(list []ast.Stmt) {
				if len(list) > 0 {
					if _, leaves := list[len(list)-1].(*ast.ReturnStmt); leaves {
						return
					}
				}
				for _, stmt := range list {
					if assign, ok := stmt.(*ast.AssignStmt); ok && assign.Tok != token.DEFINE {
						for _, target := range assign.Lhs {
							note(target)
						}
					}
				}
			})
		}
	}
}

// settledFrom returns the end of a switch after taken that releases the lock in
// each of its cases, which its author holds to be all. If there is none, no
// position reaches the result.
func (h *history) settledFrom(taken event) token.Pos {
	end := token.Pos(math.MaxInt)
	frees := func(stmt ast.Stmt) bool { return h.frees(h.graph.At(stmt)) }
	code.Jumps(h.pkg.Following(taken.node), func(stmt ast.Stmt) bool {
		switch stmt.(type) {
		case *ast.SwitchStmt, *ast.TypeSwitchStmt:
			code.Lists(stmt, func(clauses []ast.Stmt) {
				keeps := func(stmt ast.Stmt) bool {
					clause := stmt.(*ast.CaseClause)
					return !isPlaceholder(clause) && !slices.ContainsFunc(clause.Body, frees)
				}
				if len(clauses) > 1 && !slices.ContainsFunc(clauses, keeps) && h.pkg.Parent(stmt) == h.pkg.Parent(taken.step.Node) {
					end = min(end, stmt.End())
				}
			})
		}
		return frees(stmt) || h.takes(h.graph.At(stmt))
	}, func(ast.Stmt) bool { return true })
	return end
}

// isPlaceholder reports whether clause is an empty default, or falls through to the next.
func isPlaceholder(clause *ast.CaseClause) bool {
	if len(clause.Body) == 0 {
		return clause.List == nil
	}
	last, ok := clause.Body[len(clause.Body)-1].(*ast.BranchStmt)
	return ok && last.Tok == token.FALLTHROUGH
}
