package model

import (
	"go/ast"

	"github.com/poolvet/poolvet/internal/code"
)

// isOnError reports whether node runs only when something has failed.
func (b *builder) isOnError(node ast.Node) bool {
	for parent, child := range b.Ancestors(node) {
		if guard, ok := parent.(*ast.IfStmt); ok && child == guard.Body && b.isAboutError(guard.Cond) && !b.isSuccess(guard.Cond) {
			return true
		}
		if clause, ok := parent.(*ast.CaseClause); ok && len(clause.List) == 1 && b.isAboutError(clause.List[0]) && !b.isSuccess(clause.List[0]) {
			return true
		}
	}
	return false
}

// isConditional reports whether node is in a branch of its function.
func (b *builder) isConditional(node ast.Node) bool { return b.branchesAround(node, nil) > 0 }

// branchesAround counts the ifs and switches that node is in, up to limit or its function.
func (b *builder) branchesAround(node, limit ast.Node) (branches int) {
	for parent, child := range b.Ancestors(node) {
		switch p := parent.(type) {
		case *ast.IfStmt:
			if child == p.Body || child == p.Else {
				branches++
			}
		case *ast.CaseClause:
			branches++
		}
		if parent == limit {
			break
		}
	}
	return branches
}

func (b *builder) isAboutError(cond ast.Expr) (found bool) {
	code.InspectOwn(cond, func(n ast.Node) {
		expr, ok := n.(ast.Expr)
		found = found || ok && code.IsError(b.TypeOf(expr))
	})
	return found
}
