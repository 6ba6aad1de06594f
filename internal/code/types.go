package code

import (
	"go/ast"
	"go/types"
)

// TypeOf returns the type of expr, and the invalid type where it has none.
func (p *Package) TypeOf(expr ast.Expr) types.Type {
	if t := p.Info.TypeOf(expr); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

// Deref returns what t points to, or t.
func Deref(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// Shape returns the underlying type of t, or that of a type parameter's first term.
func Shape(t types.Type) types.Type {
	param, ok := types.Unalias(t).(*types.TypeParam)
	if !ok {
		return t.Underlying()
	}
	for embedded := range param.Underlying().(*types.Interface).EmbeddedTypes() {
		if union, ok := embedded.(*types.Union); ok {
			return union.Term(0).Type().Underlying()
		}
		return embedded.Underlying()
	}
	return t.Underlying()
}

// IsNamed reports whether t is, or points to, the type pkg.name.
func IsNamed(t types.Type, pkg, name string) bool {
	named, ok := types.Unalias(Deref(t)).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == pkg
}

// IsContext reports whether t is context.Context.
func IsContext(t types.Type) bool { return IsNamed(t, "context", "Context") }

// IsChan reports whether t is a channel type.
func IsChan(t types.Type) bool {
	_, ok := Shape(t).(*types.Chan)
	return ok
}

// IsFunc reports whether t is a function type.
func IsFunc(t types.Type) bool {
	_, ok := Shape(t).(*types.Signature)
	return ok
}

// IsBasic reports whether t is a basic type with one of the properties.
func IsBasic(t types.Type, info types.BasicInfo) bool {
	basic, ok := Shape(t).(*types.Basic)
	return ok && basic.Info()&info != 0
}

// IsError reports whether t is the type error.
func IsError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }

// IsLocal reports whether v is a parameter or a variable of a function.
func IsLocal(v *types.Var) bool {
	return v != nil && !v.IsField() && v.Pkg() != nil && v.Parent() != v.Pkg().Scope()
}

// Method returns the method of t, or of a pointer to it, with that name, or nil.
func (p *Package) Method(t types.Type, name string) *types.Func {
	obj, _, _ := types.LookupFieldOrMethod(t, true, p.Types, name)
	if fn, ok := obj.(*types.Func); ok {
		return fn.Origin()
	}
	return nil
}

// PackagePath returns the import path of the package that declares fn, or "".
func PackagePath(fn *types.Func) string {
	if fn == nil || fn.Pkg() == nil {
		return ""
	}
	return fn.Pkg().Path()
}

// IsAbstract reports whether fn is a method of an interface.
func IsAbstract(fn *types.Func) bool {
	return fn != nil && fn.Signature().Recv() != nil && types.IsInterface(fn.Signature().Recv().Type())
}

// IsSlice reports whether t is a slice type.
func IsSlice(t types.Type) bool {
	_, ok := Shape(t).(*types.Slice)
	return ok
}
