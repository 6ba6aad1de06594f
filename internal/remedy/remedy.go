// Package remedy writes the rules' suggested fixes. Each fix stands beside the
// argument that it keeps behaviour, and is nil wherever that argument fails.
//
// Edits touch only the edges of the user's code, so that its comments stay and
// nested fixes do not overlap. Every host runs gofmt afterwards.
package remedy

import (
	"cmp"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
)

// A patch collects the edits of one fix. A step that cannot be taken safely refuses the whole.
type patch struct {
	*code.Package
	file    *ast.File
	edits   []analysis.TextEdit
	names   []string // that the new code relies on
	refused bool
}

func newPatch(m *model.Model, at ast.Node) *patch {
	files := m.Code.Files
	i := slices.IndexFunc(files, func(f *ast.File) bool { return f.FileStart <= at.Pos() && at.Pos() < f.FileEnd })
	return &patch{Package: m.Code, file: files[i]}
}

func (p *patch) fix(message string) *analysis.SuggestedFix {
	if p.refused {
		return nil
	}
	slices.SortStableFunc(p.edits, func(a, b analysis.TextEdit) int { return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End)) })
	return &analysis.SuggestedFix{Message: message, TextEdits: p.edits}
}

func (p *patch) refuseIf(condition bool) { p.refused = p.refused || condition }

func (p *patch) insert(at token.Pos, text string) { p.overwrite(at, at, text) }

// replace refuses to drop a comment.
func (p *patch) replace(from, to token.Pos, text string) {
	p.refuseIf(len(p.comments(from, to)) > 0)
	p.overwrite(from, to, text)
}

func (p *patch) overwrite(from, to token.Pos, text string) {
	edit := analysis.TextEdit{Pos: from, End: to, NewText: []byte(text)}
	if !slices.ContainsFunc(p.edits, func(e analysis.TextEdit) bool { return e.Pos == from && e.End == to && string(e.NewText) == text }) {
		p.edits = append(p.edits, edit)
	}
}

// comments returns those that start in a range.
func (p *patch) comments(from, to token.Pos) (found []*ast.Comment) {
	groups := p.file.Comments
	for _, group := range groups[sort.Search(len(groups), func(i int) bool { return groups[i].End() > from }):] {
		if group.Pos() >= to {
			break
		}
		for _, comment := range group.List {
			if from <= comment.Pos() && comment.Pos() < to {
				found = append(found, comment)
			}
		}
	}
	return found
}

// line ignores //line comments, as edits are made to the file itself.
func (p *patch) line(at token.Pos) int { return p.Fset.PositionFor(at, false).Line }

// lineStart returns the start of the line that is some lines after that of at.
func (p *patch) lineStart(at token.Pos, after int) token.Pos {
	file := p.Fset.File(at)
	if line := p.line(at) + after; line <= file.LineCount() {
		return file.LineStart(max(1, line))
	}
	return p.file.FileEnd
}

// lineEnd returns the end of what is written on the line of at, where only comments follow at.
func (p *patch) lineEnd(at token.Pos) token.Pos {
	if trailing := p.comments(at, p.lineStart(at, 1)); len(trailing) > 0 {
		return trailing[len(trailing)-1].End()
	}
	return at
}

// keepDirectives refuses to reshape a statement that a directive is attached to, which might then cover something else.
func (p *patch) keepDirectives(stmt ast.Stmt) {
	from := p.lineStart(stmt.Pos(), 0)
	for len(p.comments(p.lineStart(from, -1), from)) > 0 && p.line(from) > 1 {
		from = p.lineStart(from, -1)
	}
	around := slices.Concat(p.comments(from, p.lineStart(stmt.Pos(), 1)), p.comments(stmt.End(), p.lineStart(stmt.End(), 1)))
	p.refuseIf(slices.ContainsFunc(around, func(c *ast.Comment) bool {
		return strings.Contains(c.Text, "poolvet:") || strings.Contains(c.Text, "nolint")
	}))
}

// source prints node in full, without its comments.
func (p *patch) source(node ast.Node) string {
	var text strings.Builder
	p.refuseIf(format.Node(&text, p.Fset, node) != nil)
	return text.String()
}

// lookup returns what name means at a position, or nil.
func (p *patch) lookup(name string, at token.Pos) types.Object {
	_, obj := p.Types.Scope().Innermost(at).LookupParent(name, at)
	return obj
}

// predeclared returns a name such as nil, and refuses if it means something else at the position.
func (p *patch) predeclared(name string, at token.Pos) string {
	p.refuseIf(p.lookup(name, at) != types.Universe.Lookup(name))
	p.names = append(p.names, name)
	return name
}
