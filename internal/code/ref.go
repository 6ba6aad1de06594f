package code

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"unicode/utf8"
)

// A Ref is an operand. A field stands for that field of every value of its
// struct, and a slice or map for its elements too.
type Ref struct {
	Var    *types.Var // the variable or field that it names, if any
	Expr   ast.Expr   // as written; nil if it is implied
	Result int        // which value, if Expr has several
}

// IsZero reports whether there is no operand.
func (r Ref) IsZero() bool { return r.Var == nil && r.Expr == nil }

// String returns the operand in the user's words.
func (r Ref) String() string {
	if r.Expr != nil {
		return Text(r.Expr)
	}
	if r.Var != nil {
		return r.Var.Name()
	}
	return ""
}

// Text returns expr on one line, short enough for a message.
func Text(expr ast.Expr) string {
	const longest = 60
	if address, ok := expr.(*ast.UnaryExpr); ok && address.Op == token.AND {
		expr = address.X
	}
	text := types.ExprString(expr)
	runes := make([]rune, 0, longest+1)
	for _, r := range text {
		if len(runes) == longest {
			return string(runes) + "…"
		}
		if r < ' ' || r == utf8.RuneError {
			r = ' '
		}
		runes = append(runes, r)
	}
	return string(runes)
}

// Strip removes what does not change which value expr is: parentheses, &, *,
// conversions and type assertions.
func (p *Package) Strip(expr ast.Expr) ast.Expr {
	for {
		switch e := expr.(type) {
		case *ast.ParenExpr:
			expr = e.X
		case *ast.StarExpr:
			expr = e.X
		case *ast.TypeAssertExpr:
			expr = e.X
		case *ast.UnaryExpr:
			if e.Op != token.AND {
				return expr
			}
			expr = e.X
		case *ast.CallExpr:
			if len(e.Args) != 1 || !p.Info.Types[e.Fun].IsType() {
				return expr
			}
			expr = e.Args[0]
		default:
			return expr
		}
	}
}

// Ref returns expr as an operand.
func (p *Package) Ref(expr ast.Expr) Ref {
	ref := Ref{Expr: expr}
	switch e := p.Strip(expr).(type) {
	case *ast.Ident:
		ref.Var, _ = p.Object(e).(*types.Var)
	case *ast.SelectorExpr:
		ref.Var, _ = p.Object(e.Sel).(*types.Var)
	case *ast.IndexExpr:
		ref.Var = p.Ref(e.X).Var
	}
	return ref
}

// Root returns the variable that a chain of fields, elements and method calls
// starts from, or nil.
func (p *Package) Root(expr ast.Expr) *types.Var {
	for {
		switch e := p.Strip(expr).(type) {
		case *ast.Ident:
			v, _ := p.Object(e).(*types.Var)
			return v
		case *ast.SelectorExpr:
			if expr = e.X; p.Info.Selections[e] == nil {
				expr = e.Sel
			}
		case *ast.IndexExpr:
			expr = e.X
		case *ast.SliceExpr:
			expr = e.X
		case *ast.CallExpr:
			expr = e.Fun
		default:
			return nil
		}
	}
}

// Receiver returns the operand that a method is selected from. For a promoted
// method that is the embedded field, unless the field is a library's secret.
func (p *Package) Receiver(method ast.Expr) Ref {
	sel := selectorOf(method)
	if sel == nil {
		return Ref{}
	}
	selection := p.Info.Selections[sel]
	if selection == nil || selection.Kind() != types.MethodVal {
		return Ref{}
	}
	ref, t, path := p.Ref(sel.X), selection.Recv(), selection.Index()
	for _, i := range path[:len(path)-1] {
		structure, ok := Deref(t).Underlying().(*types.Struct)
		if !ok {
			break
		}
		field := structure.Field(i)
		if field.Pkg() != p.Types && !field.Exported() {
			break
		}
		ref.Var, t = field.Origin(), field.Type()
	}
	return ref
}

// Arg returns the operand that call passes in a slot, or the zero Ref.
func (p *Package) Arg(call *ast.CallExpr, slot int) Ref {
	if sel := selectorOf(call.Fun); sel != nil {
		if s := p.Info.Selections[sel]; s != nil && s.Kind() == types.MethodExpr {
			slot++
		}
	}
	switch {
	case slot == ReceiverSlot:
		return p.Receiver(call.Fun)
	case slot == ResultSlot:
		return Ref{Expr: call}
	case slot > 0 && slot <= len(call.Args):
		return p.Ref(call.Args[slot-1])
	}
	return Ref{}
}

// selectorOf returns the selector that method is, without its type arguments, or nil.
func selectorOf(method ast.Expr) *ast.SelectorExpr {
	sel, _ := unindexed(method).(*ast.SelectorExpr)
	return sel
}

// unindexed returns function without its type arguments or, for one of a table of functions, that table.
func unindexed(function ast.Expr) ast.Expr {
	switch indexed := ast.Unparen(function).(type) {
	case *ast.IndexExpr:
		function = indexed.X
	case *ast.IndexListExpr:
		function = indexed.X
	}
	return ast.Unparen(function)
}

// Callee returns the function or method that call names, or nil.
func (p *Package) Callee(call *ast.CallExpr) *types.Func {
	return p.Named(call.Fun)
}

// Named returns the function or method that expr names, or nil.
func (p *Package) Named(expr ast.Expr) *types.Func {
	switch e := unindexed(p.Strip(expr)).(type) {
	case *ast.Ident:
		if fn, ok := p.Info.Uses[e].(*types.Func); ok {
			return fn.Origin()
		}
	case *ast.SelectorExpr:
		return p.Named(e.Sel)
	}
	return nil
}

// CalledName returns the last identifier of the function that call names.
func CalledName(call *ast.CallExpr) string { return LastName(unindexed(call.Fun)) }

// LastName returns the identifier that expr is or selects, or "".
func LastName(expr ast.Expr) string {
	switch fun := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return fun.Name
	case *ast.SelectorExpr:
		return fun.Sel.Name
	}
	return ""
}

// Builtin returns the name of the built-in function that expr calls, or "".
func (p *Package) Builtin(expr ast.Expr) string {
	if call, ok := expr.(*ast.CallExpr); ok {
		if name, ok := ast.Unparen(call.Fun).(*ast.Ident); ok {
			if _, ok := p.Info.Uses[name].(*types.Builtin); ok {
				return name.Name
			}
		}
	}
	return ""
}

// Constant returns the value of expr, if it is a constant or a local variable
// that is only ever given one. Otherwise it returns nil.
func (p *Package) Constant(expr ast.Expr) constant.Value {
	if expr == nil {
		return nil
	}
	if value := p.Info.Types[expr].Value; value != nil {
		return value
	}
	return p.Info.Types[p.Resolve(expr)].Value
}

// Int is Constant for an integer. One too large for int64 is not known.
func (p *Package) Int(expr ast.Expr) (n int64, known bool) {
	value := p.Constant(expr)
	if value == nil {
		return 0, false
	}
	if value = constant.ToInt(value); value.Kind() != constant.Int {
		return 0, false
	}
	return constant.Int64Val(value)
}
