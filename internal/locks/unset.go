package locks

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// A test is a condition's question whether a variable is still unset, going by its text.
type test struct {
	read  ast.Expr // the variable, or an element of it
	name  string   // how read spells the variable
	in    *ast.IfStmt
	asked ast.Expr // the boolean that answers
	unset bool     // the answer for an unset variable

	operand ast.Expr // what asked is about: read, or a copy of it
	copy    ast.Expr // where the copy gets its value, or nil
	zero    ast.Expr // what operand is compared with, or nil
}

// asksUnset reports whether the types bear out what the text of t suggests.
func (x *Index) asksUnset(t test) bool {
	return (t.zero == nil || x.isZero(t.zero)) && (t.copy == nil || x.pkg.Ref(t.copy).Var == x.pkg.Ref(t.operand).Var)
}

// questions gathers the tests of one function after another.
type questions struct {
	*Index
	in      *code.Func
	branch  *ast.IfStmt
	assigns []*ast.AssignStmt // so far
	found   []test
}

// tests returns the questions that f asks about variables that outlive it,
// directly or about a local copy. The next call overwrites them.
func (q *questions) tests(f *code.Func) []test {
	q.in, q.assigns, q.found = f, q.assigns[:0], q.found[:0]
	code.EachStatement(f.Body.List, func(stmt ast.Stmt, _ []ast.Stmt) {
		branch, isIf := stmt.(*ast.IfStmt)
		if isIf {
			stmt = branch.Init
		}
		if assign, ok := stmt.(*ast.AssignStmt); ok && len(assign.Rhs) == 1 {
			q.assigns = append(q.assigns, assign)
		}
		if isIf {
			q.branch = branch
			q.condition(branch.Cond)
		}
	})
	return q.found
}

func (q *questions) condition(asked ast.Expr) {
	switch e := asked.(type) {
	case *ast.ParenExpr:
		q.condition(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			q.condition(e.X)
		}
	case *ast.BinaryExpr:
		switch e.Op {
		case token.LAND, token.LOR:
			q.condition(e.X)
			q.condition(e.Y)
		case token.EQL, token.NEQ, token.GTR:
			t := test{asked: e, unset: e.Op == token.EQL, operand: e.X, zero: e.Y}
			if _, literal := e.X.(*ast.BasicLit); e.Op != token.GTR && (literal || code.LastName(e.X) == "nil") {
				t.operand, t.zero = e.Y, e.X
			}
			q.add(t)
		}
	default:
		q.add(test{asked: e, operand: e})
	}
}

func (q *questions) add(t test) {
	if call, ok := t.operand.(*ast.CallExpr); ok && len(call.Args) == 1 && code.CalledName(call) == "len" {
		t.operand = call.Args[0]
	}
	t.operand = ast.Unparen(t.operand)
	t.in, t.read = q.branch, t.operand
	if q.isOwn(q.in, t.operand) {
		t.copy, t.read = q.lastGiven(code.LastName(t.operand))
	}
	if t.name = variableName(t.read); t.name != "" && !q.isOwn(q.in, t.read) {
		q.found = append(q.found, t)
	}
}

// lastGiven returns the latest of the nearest assignments to a name.
func (q *questions) lastGiven(name string) (target, value ast.Expr) {
	for _, assign := range slices.Backward(q.assigns[max(0, len(q.assigns)-nearest):]) {
		for _, target := range assign.Lhs {
			if plain, ok := target.(*ast.Ident); ok && plain.Name == name {
				return target, assign.Rhs[0]
			}
		}
	}
	return nil, nil
}

// isOwn reports whether expr is a plain name of a variable of f.
func (x *Index) isOwn(f *code.Func, expr ast.Expr) bool {
	name, plain := expr.(*ast.Ident)
	if !plain {
		return false
	}
	// That spares a declared function the look-up of each err and ok.
	if f.Parent == nil && x.pkg.Types.Scope().Lookup(name.Name) == nil {
		return true
	}
	v := x.pkg.Ref(name).Var
	return v != nil && x.pkg.DeclaredIn(v, f.Node)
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
