package remedy

import (
	"go/ast"
	"slices"
)

// moveBefore moves stmt out of body, to just before target. Where it has its lines to itself, the comments above and beside it go along.
func (p *patch) moveBefore(stmt ast.Stmt, body *ast.BlockStmt, target ast.Stmt) {
	p.keepDirectives(target)
	p.keepDirectives(stmt)
	at := slices.Index(body.List, stmt)
	before, after := body.Lbrace, body.List[at+1:]
	if at > 0 {
		before = body.List[at-1].End()
	}
	next := body.Rbrace
	if len(after) > 0 {
		next = after[0].Pos()
	}
	text := p.source(stmt)
	if p.line(before) == p.line(stmt.Pos()) || p.line(next) == p.line(stmt.End()) {
		p.replace(stmt.Pos(), stmt.End(), "")
		p.insert(target.Pos(), text+"\n")
		return
	}
	from, to := p.lineStart(p.lineEnd(before), 1), p.lineStart(p.lineEnd(stmt.End()), 1)
	p.refuseIf(to > next || len(p.comments(stmt.Pos(), stmt.End())) > 0)
	for _, comment := range slices.Backward(p.comments(from, stmt.Pos())) {
		text = comment.Text + "\n" + text
	}
	for _, comment := range p.comments(stmt.End(), to) {
		text += " " + comment.Text
	}
	if at == 0 && len(p.comments(to, next)) == 0 && len(after) > 0 {
		to = p.lineStart(next, 0) // no blank line is left at the top
	}
	p.overwrite(from, to, "")
	p.insert(target.Pos(), text+"\n")
}
