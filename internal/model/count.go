package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// A sizer tells a number that the code or its configuration fixes from one that
// grows with the input. Each method returns the input, or nil for a fixed size.
type sizer struct {
	*builder
	visiting []*types.Var
	steps    int
}

// inputOf returns the collection or value that the number n grows with, or nil.
func (b *builder) inputOf(n ast.Expr) ast.Expr { return (&sizer{builder: b}).number(n) }

// unfixed returns what the size of collection grows with, or nil if it is fixed.
func (b *builder) unfixed(collection ast.Expr) ast.Expr {
	if code.IsBasic(b.TypeOf(collection), types.IsInteger) {
		return b.inputOf(collection)
	}
	return (&sizer{builder: b}).collection(collection)
}

// mostSteps bounds the work for one size.
const mostSteps = 200

func (z *sizer) enter(v *types.Var) bool {
	const deepest = 8
	if z.steps++; len(z.visiting) >= deepest || z.steps > mostSteps || slices.Contains(z.visiting, v) {
		return false
	}
	z.visiting = append(z.visiting, v)
	return true
}

func (z *sizer) leave() { z.visiting = z.visiting[:len(z.visiting)-1] }

func (z *sizer) number(n ast.Expr) ast.Expr {
	if n == nil || z.Info.Types[n].Value != nil {
		return nil
	}
	switch e := z.Strip(n).(type) {
	case *ast.BinaryExpr:
		return z.arithmetic(e)
	case *ast.CallExpr:
		return z.result(e)
	case *ast.Ident, *ast.SelectorExpr:
		if z.isClientsChoice(e) {
			return e
		} else if v := z.Ref(e).Var; v != nil && z.enter(v) {
			defer z.leave()
			return z.variable(v)
		}
	}
	return nil
}

func (z *sizer) arithmetic(e *ast.BinaryExpr) ast.Expr {
	switch e.Op {
	case token.REM:
		return z.number(e.Y)
	case token.QUO:
		if input := z.number(e.X); input != nil {
			return input
		}
		// A total divided by a page size, rounded up.
		if sum, ok := z.Strip(e.X).(*ast.BinaryExpr); ok && sum.Op != token.MUL && mentions(sum, code.Text(z.Strip(e.Y))) {
			return leftmost(sum)
		}
		return nil
	}
	if input := z.number(e.X); input != nil || e.Op == token.SUB {
		return input
	}
	return z.number(e.Y)
}

func mentions(expr ast.Expr, text string) bool {
	for node := range ast.Preorder(expr) {
		if e, ok := node.(ast.Expr); ok && e != expr && code.Text(e) == text {
			return true
		}
	}
	return false
}

func leftmost(expr ast.Expr) ast.Expr {
	if binary, ok := ast.Unparen(expr).(*ast.BinaryExpr); ok {
		return leftmost(binary.X)
	}
	return expr
}

func (z *sizer) result(call *ast.CallExpr) ast.Expr {
	name, receiver := code.CalledName(call), z.Receiver(call.Fun)
	switch {
	case z.Builtin(call) == "len":
		return z.collection(call.Args[0])
	case hasWord(name, "min") && len(call.Args) > 1:
		return every(call.Args, z.number)
	case hasWord(name, "max"), name == "Ceil":
		return some(call.Args, z.number)
	case !receiver.IsZero() && (name == "Len" || name == "Length") && len(call.Args) == 0:
		return receiver.Expr
	case code.PackagePath(z.Callee(call)) == "strconv" && len(call.Args) > 0:
		if root := z.Root(z.Resolve(call.Args[0])); root != nil && z.isRequest(root.Type()) {
			return call.Args[0]
		}
	}
	return nil
}

func (b *builder) isRequest(t types.Type) bool {
	return code.IsNamed(t, "net/http", "Request") || code.IsNamed(t, "net/url", "Values") || b.handlerRow(t) != nil
}

// every returns the first input if each of items has one, and otherwise nil.
func every[T any](items []T, input func(T) ast.Expr) (first ast.Expr) {
	for _, item := range items {
		found := input(item)
		if found == nil {
			return nil
		}
		if first == nil {
			first = found
		}
	}
	return first
}

// some returns the first input that one of items has, or nil.
func some[T any](items []T, input func(T) ast.Expr) ast.Expr {
	for _, item := range items {
		if found := input(item); found != nil {
			return found
		}
	}
	return nil
}

// variable finds a number to be the input only if all that it is ever given is:
// one fixed value is enough to make the rest a default or a clamp.
func (z *sizer) variable(v *types.Var) ast.Expr {
	if v.Pkg() != z.Types || v.IsField() && v.Exported() || len(z.Writes(v)) > mostWrites {
		return nil
	}
	writes := slices.DeleteFunc(slices.Clone(z.Writes(v)), func(w code.Write) bool {
		return w.Kind == code.Zeroed || w.Kind == code.Updated || z.isFloor(w, v)
	})
	input := every(writes, func(w code.Write) ast.Expr {
		switch w.Kind {
		case code.Assigned:
			return z.number(w.Value.Expr)
		case code.Passed:
			return z.passed(w, v, z.number)
		}
		return nil
	})
	if input != nil && z.isCapped(v) {
		return nil
	}
	return input
}

// isFloor recognises if n < 1 { n = 1 }, which raises a number and so does not fix it.
func (z *sizer) isFloor(w code.Write, v *types.Var) bool {
	guard, ok := z.Parent(z.Parent(w.Node)).(*ast.IfStmt)
	if !ok || w.Kind != code.Assigned || z.Info.Types[w.Value.Expr].Value == nil {
		return false
	}
	test, ok := ast.Unparen(guard.Cond).(*ast.BinaryExpr)
	return ok && z.Ref(test.X).Var == v && (test.Op == token.LSS || test.Op == token.LEQ || test.Op == token.EQL)
}

func (z *sizer) passed(w code.Write, param *types.Var, input func(ast.Expr) ast.Expr) ast.Expr {
	args, _ := z.Arguments(z.FuncAt(w.Node), param)
	return every(args, func(arg code.Ref) ast.Expr {
		if arg.Expr == nil {
			return nil
		}
		return input(arg.Expr)
	})
}
