package remedy

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// terminates reports whether stmt is a terminating statement, as the language
// defines one. The flow graph will not do: it knows more than the compiler.
func (p *patch) terminates(stmt ast.Stmt) bool {
	switch s := stmt.(type) {
	case *ast.ReturnStmt:
		return true
	case *ast.BranchStmt:
		return s.Tok == token.GOTO || s.Tok == token.FALLTHROUGH
	case *ast.ExprStmt:
		return p.Builtin(s.X) == "panic"
	case *ast.LabeledStmt:
		return p.terminates(s.Stmt)
	case *ast.BlockStmt:
		return p.listTerminates(s.List)
	case *ast.IfStmt:
		return p.terminates(s.Body) && p.terminates(s.Else)
	case *ast.ForStmt:
		return s.Cond == nil && !p.isBroken(s)
	case *ast.SelectStmt:
		return !p.isBroken(s) && !slices.ContainsFunc(s.Body.List, func(c ast.Stmt) bool { return !p.listTerminates(c.(*ast.CommClause).Body) })
	case *ast.SwitchStmt:
		return !p.isBroken(s) && p.casesTerminate(s.Body.List)
	case *ast.TypeSwitchStmt:
		return !p.isBroken(s) && p.casesTerminate(s.Body.List)
	}
	return false
}

func (p *patch) listTerminates(list []ast.Stmt) bool {
	return len(list) > 0 && p.terminates(list[len(list)-1])
}

func (p *patch) casesTerminate(cases []ast.Stmt) bool {
	return slices.ContainsFunc(cases, func(c ast.Stmt) bool { return c.(*ast.CaseClause).List == nil }) &&
		!slices.ContainsFunc(cases, func(c ast.Stmt) bool { return !p.listTerminates(c.(*ast.CaseClause).Body) })
}

// isBroken reports whether a break statement refers to target.
func (p *patch) isBroken(target ast.Stmt) (broken bool) {
	code.InspectOwn(target, func(node ast.Node) {
		if branch, ok := node.(*ast.BranchStmt); ok && branch.Tok == token.BREAK {
			broken = broken || p.targetOf(branch) == target
		}
	})
	return broken
}

func (p *patch) targetOf(branch *ast.BranchStmt) ast.Node {
	for parent := range p.Ancestors(branch) {
		switch s := parent.(type) {
		case *ast.LabeledStmt:
			if branch.Label != nil && s.Label.Name == branch.Label.Name {
				return s.Stmt
			}
		case *ast.ForStmt, *ast.RangeStmt, *ast.SelectStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt:
			if branch.Label == nil {
				return s
			}
		}
	}
	return nil
}
