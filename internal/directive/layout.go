package directive

import (
	"go/ast"
	"go/token"
)

// A reach is a range of lines, both ends included.
type reach struct{ first, last int }

func (r reach) covers(line int) bool { return r.first <= line && line <= r.last }

// line disregards //line comments, under which numbers can repeat within a file.
func line(file *token.File, pos token.Pos) int { return file.PositionFor(pos, false).Line }

// A layout knows which nodes start and end on each line of a file.
type layout struct {
	file         *ast.File
	source       *token.File
	starts, ends map[int][]ast.Node // outermost first
}

func (l *layout) line(pos token.Pos) int { return line(l.source, pos) }

// index is put off until a file turns out to have a directive, as few do.
func (l *layout) index() {
	if l.starts != nil {
		return
	}
	l.starts, l.ends = map[int][]ast.Node{}, map[int][]ast.Node{}
	for node := range ast.Preorder(l.file) {
		switch node.(type) {
		case *ast.Comment, *ast.CommentGroup:
			continue
		}
		first, last := l.line(node.Pos()), l.line(node.End())
		l.starts[first] = append(l.starts[first], node)
		l.ends[last] = append(l.ends[last], node)
	}
}

// attach returns the lines that a //poolvet: comment reaches, and the nodes that it is on.
func (l *layout) attach(comment *ast.Comment, group *ast.CommentGroup) (reach, []ast.Node) {
	l.index()
	at := l.line(comment.Pos())
	lines := reach{at, at}
	if len(l.starts[at])+len(l.ends[at]) == 0 {
		targets := l.starts[l.line(group.End())+1]
		for _, target := range targets {
			if _, isFile := target.(*ast.File); !isFile {
				lines.last = max(lines.last, l.line(target.End()))
			}
			if labeled, ok := target.(*ast.LabeledStmt); ok {
				targets = append([]ast.Node{labeled.Stmt}, targets...)
			}
		}
		return lines, targets
	}
	targets := l.starts[at]
	for _, target := range targets {
		if _, isFunc := target.(*ast.FuncDecl); isFunc {
			lines.last = l.line(target.End())
		}
	}
	// A comment after "}()" is on the statement that ends there.
	for _, target := range l.ends[at] {
		switch target.(type) {
		case *ast.GoStmt, *ast.ExprStmt, *ast.AssignStmt:
			lines.first = min(lines.first, l.line(target.Pos()))
			targets = append([]ast.Node{target}, targets...)
		}
	}
	return lines, targets
}

// nolintReach follows golangci-lint: the lines of the comment's group, and any
// node that starts on the next line in the same column.
func (l *layout) nolintReach(group *ast.CommentGroup) reach {
	l.index()
	lines := reach{l.line(group.Pos()), l.line(group.End())}
	column := l.source.PositionFor(group.Pos(), false).Column
	for _, node := range l.starts[lines.last+1] {
		if l.source.PositionFor(node.Pos(), false).Column == column {
			lines.last = max(lines.last, l.line(node.End()))
		}
	}
	return lines
}
