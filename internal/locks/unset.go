package locks

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/poolvet/poolvet/internal/code"
)

// appendTests adds the questions in condition about whether a variable is unset.
func (x *Index) appendTests(tests []test, f *code.Func, condition ast.Expr) []test {
	t := test{asked: condition}
	operand := condition
	switch e := condition.(type) {
	case *ast.ParenExpr:
		return x.appendTests(tests, f, e.X)
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return x.appendTests(tests, f, e.X)
		}
	case *ast.BinaryExpr:
		switch {
		case e.Op == token.LAND || e.Op == token.LOR:
			return x.appendTests(x.appendTests(tests, f, e.X), f, e.Y)
		case (e.Op == token.EQL || e.Op == token.NEQ || e.Op == token.GTR) && x.isZero(e.Y):
			operand, t.unset = e.X, e.Op == token.EQL
		case (e.Op == token.EQL || e.Op == token.NEQ) && x.isZero(e.X):
			operand, t.unset = e.Y, e.Op == token.EQL
		}
	}
	if x.pkg.Builtin(operand) == "len" {
		operand = operand.(*ast.CallExpr).Args[0]
	}
	if t.read = x.source(f, ast.Unparen(operand)); t.read != nil {
		tests = append(tests, t)
	}
	return tests
}

// source returns the read of a shared variable that operand is, or that last
// gave operand its value. Otherwise it returns nil.
func (x *Index) source(f *code.Func, operand ast.Expr) ast.Expr {
	v := x.pkg.Ref(operand).Var
	if v == nil {
		return nil
	}
	if _, plain := operand.(*ast.Ident); !plain || !x.pkg.DeclaredIn(v, f.Node) {
		return operand
	}
	var read ast.Expr
	writes := x.pkg.Writes(v)
	for _, write := range writes[:min(nearest, len(writes))] {
		if write.Node.Pos() < operand.Pos() {
			read = write.Value.Expr
		}
	}
	if v = x.pkg.Ref(read).Var; v == nil || x.pkg.DeclaredIn(v, f.Node) {
		return nil
	}
	return read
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
