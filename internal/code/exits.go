package code

import "go/ast"

// An Exit is a way out of a function, or of a round of a loop.
type Exit struct {
	Node ast.Node
	Name string // as messages call it: "this return"
}

// ExitBy returns the exit that a return or branch statement of f is.
func ExitBy(f *Func, stmt ast.Stmt) Exit {
	if branch, ok := stmt.(*ast.BranchStmt); ok {
		return Exit{stmt, "this " + branch.Tok.String()}
	}
	if stmt.Pos() == f.Body.Rbrace {
		return EndOf(f.Body, "the function")
	}
	return Exit{stmt, "this return"}
}

// EndOf returns the exit at the closing brace of node.
func EndOf(node ast.Node, what string) Exit {
	return Exit{&ast.EmptyStmt{Semicolon: node.End() - 1}, "the end of " + what}
}

// Dies reports whether stmt calls a function of the package that cannot return.
func (p *Package) Dies(stmt ast.Node) bool {
	plain, ok := stmt.(*ast.ExprStmt)
	if !ok || StatementCall(plain) == nil {
		return false
	}
	f := p.Declared(p.Callee(StatementCall(plain)))
	if f == nil || len(f.Body.List) == 0 {
		return false
	}
	last, ok := f.Body.List[len(f.Body.List)-1].(*ast.ExprStmt)
	if !ok || StatementCall(last) == nil || !p.NeverReturns(StatementCall(last)) {
		return false
	}
	returns := false
	EachStatement(f.Body.List, func(stmt ast.Stmt, _ []ast.Stmt) {
		_, isReturn := stmt.(*ast.ReturnStmt)
		returns = returns || isReturn
	})
	return !returns
}
