package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// isCapped reports whether the function of v refuses it, cuts it or starts it
// afresh once it or its length passes a fixed bound.
func (b *builder) isCapped(v *types.Var) bool {
	return b.capped.of(v, func() bool {
		return slices.ContainsFunc(b.Reads(v), func(read ast.Expr) bool { return b.caps(read, v) })
	})
}

// caps reports whether read, of v, is such a test. A field must be tested where it is added to, or be validated.
func (b *builder) caps(read ast.Expr, v *types.Var) bool {
	if call, ok := b.Parent(read).(*ast.CallExpr); ok && b.Builtin(call) == "len" {
		read = call
	}
	test, ok := b.Parent(read).(*ast.BinaryExpr)
	if !ok || test.X != read || test.Op != token.GTR && test.Op != token.GEQ && test.Op != token.EQL || b.isAtMostOne(test.Y) || b.inputOf(test.Y) != nil {
		return false
	}
	for parent := range b.Ancestors(test) {
		if guard, ok := parent.(*ast.IfStmt); ok {
			writes := func(test func(code.Write) bool) bool { return slices.ContainsFunc(b.Writes(v), test) }
			adds := writes(func(w code.Write) bool {
				return w.Node.Pos() > guard.End() && b.Enclosing(w.Node) == b.Enclosing(guard) && (w.Kind == code.ElementSet || b.resizes(v, w.Value.Expr) == opPush)
			})
			refuses := b.givesUp(guard.Body) && !containsLoop(guard.Body)
			return refuses && (adds || test.Op != token.EQL && (code.IsLocal(v) || b.validates(guard, v))) ||
				code.IsLocal(v) && writes(func(w code.Write) bool { return code.Within(w.Node, guard.Body) })
		}
	}
	return false
}

// validates reports whether guard, which gives up, rejects a message for its field v: one that
// is only ever decoded, by failing or by ending the request.
func (b *builder) validates(guard *ast.IfStmt, v *types.Var) bool {
	ret, returns := guard.Body.List[len(guard.Body.List)-1].(*ast.ReturnStmt)
	if !returns || !v.IsField() || len(b.Writes(v)) > 0 || b.isConditional(guard) {
		return false
	}
	f := b.Enclosing(guard)
	_, handles := b.handles(f)
	return handles || b.Fails(f, ret)
}

// cappedFields returns the keys of the exported fields whose length the package caps.
func (b *builder) cappedFields() (keys []string) {
	for _, f := range b.Funcs {
		for _, call := range f.Calls {
			if name, ok := call.Fun.(*ast.Ident); !ok || name.Name != "len" || len(call.Args) != 1 {
				continue
			}
			if field, ok := call.Args[0].(*ast.SelectorExpr); ok && field.Sel.IsExported() {
				if v := b.Ref(field).Var; v != nil && v.Pkg() == b.Types && (&sizer{builder: b}).caps(field, v) {
					keys = append(keys, placeKey(v))
				}
			}
		}
	}
	return keys
}

func containsLoop(root ast.Node) (found bool) {
	code.InspectOwn(root, func(n ast.Node) { found = found || isLoop(n) })
	return found
}
