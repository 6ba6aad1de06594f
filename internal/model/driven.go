package model

import (
	"go/ast"
	"go/types"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A Driven is a method of an exported interface that its own package calls for each event.
type Driven struct {
	Interface, Method string
	Repeat            Repetition
}

// drivenMethods returns those of the interfaces with the given names.
func (b *builder) drivenMethods(interfaces []string) (driven []Driven) {
	for _, name := range interfaces {
		for method := range b.Types.Scope().Lookup(name).Type().Underlying().(*types.Interface).ExplicitMethods() {
			if method.Signature().Params().Len() == 0 {
				continue // it is handed no event
			}
			if r, ok := b.eventOf(method); ok {
				driven = append(driven, Driven{name, method.Name(), r})
			}
		}
	}
	return driven
}

// eventOf returns the event, if any, whose loop calls method with no doubt, token or wait on the way.
func (b *builder) eventOf(method *types.Func) (Repetition, bool) {
	for _, read := range b.Reads(method) {
		call, loop := b.CallOf(read), b.LoopAround(read)
		if call == nil || loop == nil || b.Size(loop) > thinCode || b.launched[call] {
			continue
		}
		if r, ok := b.driverOf(call, b.Enclosing(call)); ok && r.Unit == Message && !r.Presumed && b.doubtOn(call, loop) == 0 && !b.isHeldBack(call, b.Enclosing(call)) {
			return r, true
		}
	}
	return Repetition{}, false
}

// drivenByImport returns the event for which an imported package runs the method f of a value that it is handed.
func (b *builder) drivenByImport(f *code.Func) (Repetition, bool) {
	for _, pkg := range b.imported {
		table := b.imports.tables[pkg.Path()]
		if table == nil {
			continue
		}
		for _, d := range table.Driven {
			if d.Method == f.Obj.Name() && b.isHandedAs(f.Sig.Recv().Type(), pkg.Scope().Lookup(d.Interface)) {
				d.Repeat.Source += " in " + pkg.Name()
				d.Repeat.Presumed = true // which of that package's loops gets the value is not followed
				return d.Repeat, true
			}
		}
	}
	return Repetition{}, false
}

// A handOver is a named type, and an interface of another package as which it is passed to that package.
type handOver struct{ value, contract types.Object }

func (b *builder) isHandedAs(t types.Type, contract types.Object) bool {
	if b.handOvers == nil {
		b.handOvers = map[handOver]bool{}
		for _, f := range b.Funcs {
			for _, call := range f.Calls {
				b.noteHandOvers(call)
			}
		}
	}
	return b.handOvers[handOver{catalog.TypeName(t), contract}]
}

func (b *builder) noteHandOvers(call *ast.CallExpr) {
	fn := b.Callee(call)
	if fn == nil || fn.Pkg() == b.Types || !b.imports.isFirstParty(fn.Pkg()) {
		return
	}
	params := fn.Signature().Params()
	for i := range min(params.Len(), len(call.Args)) {
		if contract := catalog.TypeName(params.At(i).Type()); contract != nil && contract.Pkg() == fn.Pkg() {
			b.handOvers[handOver{catalog.TypeName(b.TypeOf(call.Args[i])), contract}] = true
		}
	}
}
