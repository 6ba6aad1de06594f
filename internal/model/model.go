// Package model works out what a package does with goroutines: where it starts
// them, what repeats and limits each start, and which pools and queues it has.
package model

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/directive"
)

// A Model is all that the rules know of one package.
type Model struct {
	Code       *code.Package
	Directives *directive.Set
	Starts     []ast.Node
	// RefusedBounds are the bounded directives on functions that merely launch their argument.
	RefusedBounds []*directive.Directive
}

// A Summary is what a package tells its importers.
type Summary struct{ Module string }

// AFact marks a Summary as a fact.
func (*Summary) AFact() {}

// Build models the package of pass and exports its summary.
func Build(pass *analysis.Pass, _ Options) *Model {
	m := &Model{Code: code.New(pass.Fset, pass.Pkg, pass.TypesInfo, pass.Files), Directives: directive.Parse(pass.Fset, pass.Files)}
	for _, file := range pass.Files {
		for node := range ast.Preorder(file) {
			if _, ok := node.(*ast.GoStmt); ok {
				m.Starts = append(m.Starts, node)
			}
		}
	}
	return m
}
