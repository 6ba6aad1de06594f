package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A place is a channel, counter, flag, group or container that code acts on.
type place struct {
	code.Ref
	// key names a field or variable of another package, known only by a summary.
	key string
	// root is the variable through which the code reaches it: s in s.quit.
	root *types.Var
}

func (b *builder) place(ref code.Ref) place {
	return place{Ref: ref, root: b.Root(ref.Expr)}
}

func (b *builder) placeOf(expr ast.Expr) place { return b.place(b.Ref(expr)) }

// placeKey names a field or package variable in the same way in every package.
func placeKey(v *types.Var) string {
	if v == nil || v.Pkg() == nil || code.IsLocal(v) {
		return ""
	}
	return v.Pkg().Path() + "." + v.Name()
}

// same reports whether x and y may be one thing.
func (b *builder) same(x, y place) bool {
	if x.key != "" {
		x, y = y, x
	}
	switch {
	case x.key != "":
		return x.key == y.key
	case x.IsZero():
		return false
	case y.key != "":
		return slices.ContainsFunc(b.Trace(x.Ref).Vars, func(v *types.Var) bool { return v.Pkg() != b.Types && placeKey(v) == y.key })
	case y.IsZero():
		return false
	case x.Var != nil && x.Var == y.Var:
		return true
	case x.Var != nil && y.Var != nil && !mayAlias(x.Var, y.Var):
		return false
	}
	return b.Trace(x.Ref).Shares(b.Trace(y.Ref))
}

// mayAlias spares most pairs of variables a trace: only references of one kind can be one thing.
func mayAlias(x, y *types.Var) bool {
	s, t := x.Type(), y.Type()
	switch {
	case isCopied(x) && isCopied(y):
		return false
	case types.IsInterface(s) || types.IsInterface(t):
		return !isCopied(x) && !isCopied(y)
	}
	kind := func(t types.Type) types.Type {
		for {
			holder, ok := code.Shape(t).(interface{ Elem() types.Type })
			if !ok {
				return code.Shape(t)
			}
			t = holder.Elem()
		}
	}
	_, isStruct := kind(s).(*types.Struct)
	_, alsoStruct := kind(t).(*types.Struct)
	return isStruct && alsoStruct || types.IsInterface(kind(s)) || types.IsInterface(kind(t)) || types.Identical(kind(s), kind(t))
}

// isCopied reports whether assigning v makes a second, independent count.
func isCopied(v *types.Var) bool {
	if v == nil {
		return false
	}
	switch t := v.Type().Underlying().(type) {
	case *types.Basic:
		return true
	case *types.Slice:
		return !code.IsChan(t.Elem())
	}
	return false
}

// madeIn reports whether each execution of scope, a loop or function, has a p of its own.
func (b *builder) madeIn(p place, scope ast.Node) bool {
	v := p.Var
	if v == nil || v.IsField() {
		v = p.root
	}
	if !code.IsLocal(v) || !b.DeclaredIn(v, scope) || v.Kind() == types.ParamVar || v.Kind() == types.RecvVar {
		return false
	}
	if loop, ok := scope.(*ast.ForStmt); ok && !b.DeclaredIn(v, loop.Body) {
		return false
	}
	if isCopied(v) {
		return true
	}
	return b.alwaysFresh.of(varInScope{v, scope}, func() bool {
		return !slices.ContainsFunc(b.Writes(v), func(w code.Write) bool {
			return w.Kind == code.Ranged || w.Kind == code.Assigned && !b.isFresh(w.Value, scope)
		})
	})
}

type varInScope struct {
	v     *types.Var
	scope ast.Node
}

// isFresh reports whether ref is a new value, made within scope.
func (b *builder) isFresh(ref code.Ref, scope ast.Node) bool {
	switch e := b.Strip(ref.Expr).(type) {
	case *ast.CompositeLit:
		return true
	case *ast.CallExpr:
		if operand, ok := b.passedOn(e); ok {
			return operand.Var == nil && b.isFresh(operand, scope) || code.IsLocal(operand.Var) && b.DeclaredIn(operand.Var, scope)
		}
		name := code.CalledName(e)
		return b.makes(e) || name == "make" || hasWord(name, "new")
	}
	return false
}

// isPointerParam reports whether v is a parameter that points to a number or a flag.
func isPointerParam(v *types.Var) bool {
	if !isParam(v) {
		return false
	}
	pointer, ok := v.Type().Underlying().(*types.Pointer)
	if !ok {
		return false
	}
	name := catalog.TypeName(pointer)
	return code.IsBasic(pointer.Elem(), types.IsInteger|types.IsBoolean) || name != nil && name.Pkg() != nil && name.Pkg().Name() == "atomic"
}
