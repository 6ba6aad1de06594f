package dones

import (
	"go/ast"
	"go/token"

	"github.com/poolvet/poolvet/internal/code"
)

// nextCode returns the position of the first token after stmt.
func (x *Index) nextCode(stmt ast.Node) token.Pos {
	if rest := x.pkg.Following(stmt); len(rest) > 0 {
		return rest[0].Pos()
	}
	if block, ok := x.pkg.Parent(stmt).(*ast.BlockStmt); ok {
		return block.Rbrace
	}
	return x.nextCode(x.pkg.Parent(stmt))
}

// nextAfter returns the start of the first comment from pos on, or limit if that
// comes first. With newLine it passes over the comments on the line of pos.
func (x *Index) nextAfter(pos, limit token.Pos, newLine bool) token.Pos {
	lines := x.pkg.Fset.File(pos)
	for _, file := range x.pkg.Files {
		if file.FileStart > pos || pos > file.FileEnd {
			continue
		}
		for _, group := range code.From(file.Comments, pos, func(group *ast.CommentGroup) ast.Node { return group }) {
			if !newLine || lines.PositionFor(group.Pos(), false).Line > lines.PositionFor(pos, false).Line {
				return min(limit, group.Pos())
			}
		}
	}
	return limit
}
