package code

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// FollowsEveryCase reports whether stmt comes just after a switch that returns for
// each constant of one declaration, so that only the compiler asks for it.
func (p *Package) FollowsEveryCase(stmt ast.Stmt) bool {
	before := Before(p.Parent(stmt), stmt)
	if len(before) == 0 {
		return false
	}
	choice, ok := before[len(before)-1].(*ast.SwitchStmt)
	if !ok || choice.Tag == nil {
		return false
	}
	var handled []types.Object
	for _, clause := range choice.Body.List {
		if clause := clause.(*ast.CaseClause); staysInSwitch(clause.Body) {
			for _, value := range clause.List {
				handled = append(handled, p.Terms(value)...)
			}
		}
	}
	if len(handled) == 0 {
		return false
	}
	group := p.declaredWith(handled[0])
	return len(group) > 1 && !slices.ContainsFunc(group, func(constant types.Object) bool { return !slices.Contains(handled, constant) })
}

// staysInSwitch reports whether the body of a case ends in a return or a fallthrough.
func staysInSwitch(body []ast.Stmt) bool {
	if len(body) == 0 {
		return false
	}
	_, returns := body[len(body)-1].(*ast.ReturnStmt)
	branch, _ := body[len(body)-1].(*ast.BranchStmt)
	return returns || branch != nil && branch.Tok == token.FALLTHROUGH
}

// declaredWith returns the constants of the declaration that has obj, if that is in the package.
func (p *Package) declaredWith(obj types.Object) (group []types.Object) {
	for _, use := range p.Uses(obj) {
		if decl, ok := p.Parent(p.Parent(use)).(*ast.GenDecl); ok && decl.Tok == token.CONST && p.Info.Defs[use] != nil {
			for _, spec := range decl.Specs {
				for _, name := range spec.(*ast.ValueSpec).Names {
					group = append(group, p.Info.Defs[name])
				}
			}
		}
	}
	return slices.DeleteFunc(group, func(constant types.Object) bool { return constant == nil || constant.Name() == "_" })
}
