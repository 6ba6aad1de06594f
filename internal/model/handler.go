package model

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// handlerRow returns the row of t if a parameter of that type marks a request handler.
func (b *builder) handlerRow(t types.Type) *catalog.Row { return b.typeRow(t, catalog.Handler) }

func (b *builder) typeRow(t types.Type, role catalog.Role) *catalog.Row {
	if name := catalog.TypeName(t); name != nil {
		if row := b.Options.Catalog.Lookup(name); row != nil && row.Role == role {
			return row
		}
	}
	return nil
}

// handles reports whether f is run for each request, or as the handler of another package's events.
func (b *builder) handles(f *code.Func) (Repetition, bool) {
	r := Repetition{Frequency: PerEvent, Unit: Request}
	for param := range f.Sig.Params().Variables() {
		if row := b.handlerRow(param.Type()); row != nil {
			r.Unit, r.Source = row.Event, "to "+b.funcName(f)
			return r, true
		}
	}
	if f.Obj == nil || f.Sig.Recv() == nil || !f.Obj.Exported() {
		return r, false
	}
	if driven, ok := b.drivenByImport(f); ok {
		return driven, true
	}
	r.Source = "to " + f.Obj.Name()
	return r, b.overridesStub(f) || slices.Contains(b.registered(), f.Obj)
}

// overridesStub reports whether f replaces a method of a generated gRPC base type.
func (b *builder) overridesStub(f *code.Func) bool {
	structure, ok := code.Deref(f.Sig.Recv().Type()).Underlying().(*types.Struct)
	if !ok {
		return false
	}
	for field := range structure.Fields() {
		name := field.Name()
		if field.Embedded() && strings.HasPrefix(name, "Unimplemented") && b.Method(field.Type(), f.Obj.Name()) != nil {
			return true
		}
	}
	return false
}

// registered returns the methods of the services that the package registers with a server.
func (b *builder) registered() []*types.Func {
	if b.services != nil {
		return b.services
	}
	b.services = []*types.Func{}
	for name := range b.Names {
		if !strings.HasPrefix(name, "Register") {
			continue
		}
		for _, ident := range b.Spelled(name) {
			if call := b.CallOf(ident); call != nil && len(call.Args) == 2 && b.Callee(call) != nil {
				b.register(call, b.Callee(call).Signature().Params())
			}
		}
	}
	return b.services
}

func (b *builder) register(call *ast.CallExpr, params *types.Tuple) {
	if params.Len() != 2 || b.typeRow(params.At(0).Type(), catalog.Registrar) == nil {
		return
	}
	if service, ok := params.At(1).Type().Underlying().(*types.Interface); ok {
		for method := range service.Methods() {
			b.services = append(b.services, b.Method(b.TypeOf(call.Args[1]), method.Name()))
		}
	}
}
