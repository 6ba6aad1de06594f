package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A container is a slice, list or heap, and the places where it grows and shrinks.
type container struct {
	v             *types.Var
	name          string
	adds, removes []ast.Node
	isRing        bool       // its slice is its capacity, not its content
	use           BacklogUse // for one of another package
}

// containers finds the candidates, cheaply: most appends are to results that no goroutine shares.
func (b *builder) containers() (found []*container) {
	byVar := map[*types.Var]*container{}
	of := func(ref code.Ref) *container {
		if byVar[ref.Var] == nil {
			byVar[ref.Var] = &container{v: ref.Var, name: ref.String()}
			found = append(found, byVar[ref.Var])
		}
		return byVar[ref.Var]
	}
	concurrent := b.concurrentFuncs()
	for _, f := range b.Funcs {
		for _, call := range f.Calls {
			if ref := b.grown(call); ref.Var != nil && byVar[ref.Var] == nil && b.mayBeShared(ref, concurrent[f.Outermost()]) {
				b.readSlice(of(ref))
			}
		}
	}
	for _, lib := range b.LibraryCalls {
		switch {
		case lib.Subject.Var == nil:
		case lib.Row.Role == catalog.Push:
			of(lib.Subject).adds = append(of(lib.Subject).adds, lib.Call)
		case lib.Row.Role == catalog.Pop && b.takesAnEnd(lib):
			of(lib.Subject).removes = append(of(lib.Subject).removes, lib.Call)
		}
	}
	return slices.Concat(found, b.linkedLists(), b.importedContainers())
}

// grown returns the slice that call appends to, or copies part of as a ring that grows does.
func (b *builder) grown(call *ast.CallExpr) code.Ref {
	if name, ok := call.Fun.(*ast.Ident); ok && len(call.Args) > 1 {
		if part, ok := call.Args[1].(*ast.SliceExpr); ok && name.Name == "copy" {
			return b.Ref(part.X)
		} else if name.Name == "append" {
			return b.Ref(call.Args[0])
		}
	}
	return code.Ref{}
}

// concurrentFuncs returns the declarations that start a goroutine or send on a channel.
func (b *builder) concurrentFuncs() map[*code.Func]bool {
	funcs := map[*code.Func]bool{}
	for _, s := range b.Starts {
		funcs[s.Func.Outermost()] = true
	}
	for _, send := range b.Sends {
		funcs[b.Enclosing(send).Outermost()] = true
	}
	return funcs
}

func (b *builder) mayBeShared(slice code.Ref, inConcurrentFunc bool) bool {
	if inConcurrentFunc || !code.IsLocal(slice.Var) && !slice.Var.IsField() {
		return true
	}
	if keyed, ok := slice.Expr.(*ast.IndexExpr); ok {
		slice.Expr = keyed.X
	}
	field, ok := ast.Unparen(slice.Expr).(*ast.SelectorExpr)
	return ok && slice.Var.Pkg() == b.Types && hasSyncField(b.TypeOf(field.X))
}

func hasSyncField(t types.Type) bool {
	structure, ok := code.Deref(t).Underlying().(*types.Struct)
	if !ok {
		return false
	}
	for field := range structure.Fields() {
		if name := catalog.TypeName(field.Type()); code.IsChan(field.Type()) || name != nil && name.Pkg() != nil && name.Pkg().Path() == "sync" {
			return true
		}
	}
	return false
}

// takesAnEnd reports whether pop removes the first or last item, rather than one that it is given.
func (b *builder) takesAnEnd(pop *LibraryCall) bool {
	if len(pop.Call.Args) == 0 || pop.Row.Subject != 0 {
		return true
	}
	return slices.ContainsFunc(b.Trace(b.Ref(pop.Call.Args[0])).Origins, func(origin code.Ref) bool {
		call, ok := origin.Expr.(*ast.CallExpr)
		return ok && (code.CalledName(call) == "Front" || code.CalledName(call) == "Back")
	})
}

// importedContainers finds the calls that add to and take from the containers of other packages.
func (b *builder) importedContainers() (found []*container) {
	b.eachImportedUse(func(f *FuncSummary) bool { return f.Backlog.Key != "" }, func(summary *FuncSummary, invocations []invocation) {
		use := summary.Backlog
		for _, inv := range invocations {
			if b.keyed(inv.receiver.Expr) != 0 {
				continue // one for each key is an index, not a queue
			}
			i := slices.IndexFunc(found, func(c *container) bool {
				return c.use.Key == use.Key && (c.v == inv.receiver.Var || b.same(place{Var: c.v}, b.place(inv.receiver)))
			})
			if i < 0 {
				i, found = len(found), append(found, &container{v: inv.receiver.Var, name: inv.receiver.String(), use: use})
			}
			c := found[i]
			if c.use.Wakes = c.use.Wakes || use.Wakes; use.Adds {
				c.adds = append(c.adds, inv.call)
			} else {
				c.removes = append(c.removes, inv.call)
			}
			if c.name == "" {
				c.name = "the queue behind " + code.Text(inv.call.Fun)
			}
		}
	})
	return found
}
