// Package directive reads //poolvet: comments.
package directive

import (
	"go/ast"
	"go/token"
)

// A Directive is one //poolvet: comment.
type Directive struct {
	Comment *ast.Comment
	Reason  string
}

// A Set holds the directives of a package.
type Set struct{}

// Parse finds the directives in files.
func Parse(*token.FileSet, []*ast.File) *Set { return &Set{} }

// Bounded returns the well-formed bounded directive that is attached to node, a
// function declaration or a statement, or nil.
func (*Set) Bounded(ast.Node) *Directive { return nil }
