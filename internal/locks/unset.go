package locks

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/poolvet/poolvet/internal/code"
)

// tests returns the questions that f asks about the assigned variables, directly
// or about a local copy.
func (x *Index) tests(f *code.Func, assigned map[*types.Var][]assignment) (tests []test) {
	copies := map[*types.Var]ast.Expr{}
	source := func(operand ast.Expr) ast.Expr {
		v := x.pkg.Ref(operand).Var
		if _, plain := operand.(*ast.Ident); plain && v != nil && x.pkg.DeclaredIn(v, f.Node) {
			return copies[v]
		}
		if len(assigned[v]) > 0 {
			return operand
		}
		return nil
	}
	code.EachStatement(f.Body.List, func(stmt ast.Stmt, _ []ast.Stmt) {
		branch, isIf := stmt.(*ast.IfStmt)
		if isIf {
			stmt = branch.Init
		}
		if assign, ok := stmt.(*ast.AssignStmt); ok && len(assign.Rhs) == 1 {
			read := source(assign.Rhs[0])
			for _, target := range assign.Lhs {
				if name, ok := target.(*ast.Ident); ok && (read != nil || len(copies) > 0) {
					copies[x.pkg.Ref(name).Var] = read
				}
			}
		}
		if isIf {
			tests = x.appendTests(tests, source, branch.Cond)
		}
	})
	return tests
}

// appendTests adds the questions in condition about whether a variable is unset.
func (x *Index) appendTests(tests []test, source func(ast.Expr) ast.Expr, condition ast.Expr) []test {
	t := test{asked: condition}
	operand := condition
	switch e := condition.(type) {
	case *ast.ParenExpr:
		return x.appendTests(tests, source, e.X)
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return x.appendTests(tests, source, e.X)
		}
	case *ast.BinaryExpr:
		switch {
		case e.Op == token.LAND || e.Op == token.LOR:
			return x.appendTests(x.appendTests(tests, source, e.X), source, e.Y)
		case (e.Op == token.EQL || e.Op == token.NEQ || e.Op == token.GTR) && x.isZero(e.Y):
			operand, t.unset = e.X, e.Op == token.EQL
		case (e.Op == token.EQL || e.Op == token.NEQ) && x.isZero(e.X):
			operand, t.unset = e.Y, e.Op == token.EQL
		}
	}
	if x.pkg.Builtin(operand) == "len" {
		operand = operand.(*ast.CallExpr).Args[0]
	}
	if t.read = source(ast.Unparen(operand)); t.read != nil {
		tests = append(tests, t)
	}
	return tests
}

func (x *Index) isLookup(read ast.Expr) bool {
	index, ok := read.(*ast.IndexExpr)
	if !ok {
		return false
	}
	_, isMap := code.Shape(x.pkg.TypeOf(index.X)).(*types.Map)
	return isMap
}

func (x *Index) isZero(expr ast.Expr) bool {
	value := x.pkg.Info.Types[expr]
	if value.Value == nil {
		return value.IsNil()
	}
	switch value.Value.Kind() {
	case constant.Bool:
		return !constant.BoolVal(value.Value)
	case constant.String:
		return constant.StringVal(value.Value) == ""
	}
	return constant.Sign(value.Value) == 0
}
