package directive

import (
	"errors"
	"go/ast"
	"go/token"
	"slices"
)

// A Set holds the directives of a package.
type Set struct {
	// All lists the //poolvet: comments in source order, malformed ones too.
	All []*Directive

	fset    *token.FileSet
	bounded map[ast.Node]*Directive
	ignores map[*token.File][]*Directive
	nolints map[*token.File][]reach
}

// Parse finds the directives in files.
func Parse(fset *token.FileSet, files []*ast.File) *Set {
	s := &Set{
		fset:    fset,
		bounded: map[ast.Node]*Directive{},
		ignores: map[*token.File][]*Directive{},
		nolints: map[*token.File][]reach{},
	}
	for _, file := range files {
		lines := &layout{file: file, source: fset.File(file.FileStart)}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if d := parse(comment); d != nil {
					s.add(d, group, lines)
				} else if isNolint(comment.Text) {
					s.nolints[lines.source] = append(s.nolints[lines.source], lines.nolintReach(group))
				}
			}
		}
	}
	return s
}

func (s *Set) add(d *Directive, group *ast.CommentGroup, lines *layout) {
	s.All = append(s.All, d)
	if d.Fault != nil {
		return
	}
	var targets []ast.Node
	d.reach, targets = lines.attach(d.Comment, group)
	if d.Verb == FileIgnore {
		d.reach = reach{1, lines.source.LineCount()}
	}
	if d.Verb != Bounded {
		s.ignores[lines.source] = append(s.ignores[lines.source], d)
		return
	}
	d.Fault = errors.New("bounded is on no statement or function; put it on the line of one, or directly above")
	for _, target := range targets {
		switch target.(type) {
		case ast.Stmt, *ast.FuncDecl, *ast.FuncLit:
			s.bounded[target], d.Fault = d, nil
		}
	}
}

// Bounded returns the well-formed bounded directive that is attached to node, a
// function or a statement, or nil.
func (s *Set) Bounded(node ast.Node) *Directive { return s.bounded[node] }

// Ignoring returns the directives that suppress a finding of the rule at node.
func (s *Set) Ignoring(rule string, node ast.Node) (matches []*Directive) {
	file := s.fset.File(node.Pos())
	for _, d := range s.ignores[file] {
		if slices.Contains(d.Rules, rule) && d.reach.covers(line(file, node.Pos())) {
			matches = append(matches, d)
		}
	}
	return matches
}

// Nolint reports whether a //nolint comment covers a finding at node.
func (s *Set) Nolint(node ast.Node) bool {
	file := s.fset.File(node.Pos())
	return slices.ContainsFunc(s.nolints[file], func(r reach) bool { return r.covers(line(file, node.Pos())) })
}
