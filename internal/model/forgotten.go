package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// forgottenBy returns the method that ends the one owner of pool, if nothing ever stops the pool itself.
func (b leakSearch) forgottenBy(pool *Pool) *code.Func {
	field := b.onlyField(pool.holder)
	if field == nil || field.Exported() || field.Embedded() || b.stopped[pool] || b.unseen[pool.Row.Package] {
		return nil
	}
	ender, known := b.enders[field]
	if !known {
		ender = b.enderOf(field)
		b.enders[field] = ender
	}
	return ender
}

// enderOf returns the method that ends the struct of field, if the field is only ever used, and not stopped or handed on.
func (b *builder) enderOf(field *types.Var) *code.Func {
	var owner types.Type
	for _, read := range b.Reads(field) {
		selector, ok := read.(*ast.SelectorExpr)
		if !ok || b.methodCall(read) == nil || hasWord(code.CalledName(b.methodCall(read)), stopWords...) {
			return nil
		}
		owner = b.TypeOf(selector.X)
	}
	for _, name := range []string{"Close", "Stop", "Shutdown"} {
		if owner != nil && b.Declared(b.Method(owner, name)) != nil {
			return b.Declared(b.Method(owner, name))
		}
	}
	return nil
}

// onlyField returns holder if it is a field, or else the field that is all it is handed to, or nil.
func (b *builder) onlyField(holder *types.Var) *types.Var {
	if !code.IsLocal(holder) {
		return holder
	}
	reads := slices.DeleteFunc(slices.Clone(b.Reads(holder)), func(read ast.Expr) bool { return b.methodCall(read) != nil })
	if len(reads) != 1 || b.Holder(reads[0], 0) == nil || !b.Holder(reads[0], 0).IsField() {
		return nil
	}
	return b.Holder(reads[0], 0)
}
