package model

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// isClientsChoice reports whether number is a field that a handler decodes from its request, and that nothing holds down.
func (z *sizer) isClientsChoice(number ast.Expr) bool {
	selector, ok := number.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	message, field := z.Ref(selector.X).Var, z.Ref(selector).Var
	if !code.IsLocal(message) || field == nil || field.Pkg() != z.Types || z.IsBusy(message) || z.IsBusy(field) || !z.isDecodedOnly(message) {
		return false
	}
	plain, isPlain := field.Type().(*types.Basic) // a type of its own may check itself as it is decoded
	return isPlain && plain.Kind() != types.Int8 && plain.Kind() != types.Uint8 && !hasRules(message.Type(), field) && !slices.ContainsFunc(z.Reads(field), z.mayScreen) &&
		!slices.ContainsFunc(z.Writes(field), func(w code.Write) bool { return !z.isFloor(w, field) })
}

// isDecodedOnly reports whether message is filled from a request, and then used only through its fields.
func (b *builder) isDecodedOnly(message *types.Var) (decoded bool) {
	for _, use := range b.Uses(message) {
		switch parent := b.Parent(use).(type) {
		case *ast.ValueSpec, *ast.AssignStmt:
		case *ast.SelectorExpr:
			if b.Ref(parent).Var == nil {
				return false // a method, which may validate it
			}
		default:
			call, ok := b.Parent(parent).(*ast.CallExpr)
			if decoded = ok && b.decodesRequest(call); !decoded {
				return false
			}
		}
	}
	return decoded
}

// decodesRequest reports whether call is a library's decoder or binder on a request.
func (b *builder) decodesRequest(call *ast.CallExpr) bool {
	if fn := b.Callee(call); fn == nil || b.imports.isFirstParty(fn.Pkg()) || !hasWord(fn.Name(), "decode", "bind") {
		return false
	}
	for node := range ast.Preorder(call.Fun) {
		if name, ok := node.(*ast.Ident); ok && isParam(b.Ref(name).Var) && b.isRequest(b.TypeOf(name)) {
			return true
		}
	}
	return false
}

// hasRules reports whether field has a tag that a binder checks it against.
func hasRules(message types.Type, field *types.Var) bool {
	structure, ok := code.Deref(message).Underlying().(*types.Struct)
	if !ok {
		return true
	}
	i := slices.Index(slices.Collect(structure.Fields()), field)
	return i < 0 || reflect.StructTag(structure.Tag(i)).Get("binding")+reflect.StructTag(structure.Tag(i)).Get("validate") != ""
}

// mayScreen reports whether read is more than a size, a count of rounds, a test for zero or a word in a log.
func (b *builder) mayScreen(read ast.Expr) bool {
	switch use := b.Parent(read).(type) {
	case *ast.RangeStmt:
		return false
	case *ast.BinaryExpr:
		loop, _ := b.Parent(use).(*ast.ForStmt)
		return !isComparison(use) || !b.isAtMostOne(use.Y) && (loop == nil || loop.Post == nil)
	case *ast.CallExpr:
		if b.Info.Types[use.Fun].IsType() {
			return b.mayScreen(use)
		}
		return b.Builtin(use) != "make" && b.libraryCalls[use] == nil && !onlyLogs(use)
	}
	return true
}
