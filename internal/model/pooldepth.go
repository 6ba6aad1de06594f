package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// holdsSubmitsBack reports whether depth, the length of a pool's queue, is
// compared with a bound to more effect than a log line.
func (b *builder) holdsSubmitsBack(depth ast.Expr) bool {
	if v := b.Holder(depth, 0); code.IsLocal(v) {
		return len(b.Writes(v)) == 1 && slices.ContainsFunc(b.Reads(v), b.decidesSubmit)
	}
	return b.decidesSubmit(depth)
}

func (b *builder) decidesSubmit(depth ast.Expr) bool {
	compared := false
	for parent := range b.Ancestors(depth) {
		switch p := parent.(type) {
		case *ast.BinaryExpr:
			compared = compared || isComparison(p)
		case *ast.IfStmt:
			submits := false
			code.InspectOwn(p, func(n ast.Node) { submits = submits || b.hasRole(n, catalog.Submit) })
			return compared && (submits || b.givesUp(p.Body) || b.holdsBack(p.Body))
		case ast.Stmt:
			return compared
		}
	}
	return false
}
