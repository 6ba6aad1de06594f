package model

import (
	"go/ast"
	"go/token"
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

func (b *builder) readSlice(c *container) {
	if _, ok := code.Shape(c.v.Type()).(*types.Slice); !ok || isBytes(c.v.Type()) {
		return
	}
	for _, w := range b.Writes(c.v) {
		if _, isStatement := w.Node.(*ast.AssignStmt); !isStatement || w.Kind != code.Assigned {
			continue
		}
		if b.resizes(c.v, w.Value.Expr) == opPush {
			c.adds = append(c.adds, w.Node)
		} else if b.widens(c.v, w) {
			c.adds, c.isRing = append(c.adds, w.Node), true
		} else if b.takesFrom(c.v, w) {
			c.removes = append(c.removes, w.Node)
		}
	}
	if c.isRing {
		b.readRing(c)
	}
}

// widens reports whether w replaces the slice v with a multiple of its size, as a full ring does.
func (b *builder) widens(v *types.Var, w code.Write) bool {
	made := b.Resolve(w.Value.Expr)
	if !v.IsField() || b.Builtin(made) != "make" {
		return false
	}
	size, ok := b.Resolve(made.(*ast.CallExpr).Args[1]).(*ast.BinaryExpr)
	return ok && (size.Op == token.MUL || size.Op == token.SHL) && b.measured(size).Var != nil && b.measured(size).Var.IsField()
}

// readRing finds where items leave a ring: it is read at an index, and a count goes down.
func (b *builder) readRing(c *container) {
	for _, read := range b.Reads(c.v) {
		if item, ok := b.Parent(read).(*ast.IndexExpr); ok && b.Holder(item, 0) != nil && hasKind(b.scan(b.Enclosing(read)).ops, opDec) {
			c.removes = append(c.removes, item)
		}
	}
}

func isBytes(t types.Type) bool {
	return types.Identical(t.Underlying(), types.NewSlice(types.Typ[types.Byte]))
}

// takesFrom reports whether w takes items off an end of the slice v, or takes them
// all. Removal from the middle is that of a registry, not a queue.
func (b *builder) takesFrom(v *types.Var, w code.Write) bool {
	switch e := ast.Unparen(w.Value.Expr).(type) {
	case *ast.SliceExpr:
		if n, known := b.Int(e.High); b.Ref(e.X).Var == v && (!known || n != 0) {
			return e.Low != nil || !b.isSearch(w.Node, v) && b.inputOf(e.High) != nil || !b.isSearch(w.Node, v) && b.measured(e.High).Var == v
		}
	case *ast.CallExpr:
		if len(e.Args) > 1 && b.resizes(v, e) == opPop {
			first, known := b.Int(e.Args[1])
			return known && first == 0
		}
	}
	// Emptying it counts if the function has first taken what was there.
	f := b.Enclosing(w.Node)
	return f != nil && slices.ContainsFunc(b.Reads(v), func(read ast.Expr) bool {
		holder := b.Holder(read, 0)
		call, passed := b.Parent(read).(*ast.CallExpr)
		copies := passed && (code.CalledName(call) == "Clone" || b.Builtin(call) == "copy" || b.Builtin(call) == "append" && call.Args[0] != read)
		return code.Within(read, f.Body) && read.Pos() < w.Node.End() && (holder != nil && holder != v || copies)
	})
}

// isSearch reports whether node removes an item that is looked for, or whose index is passed in.
func (b *builder) isSearch(node ast.Node, v *types.Var) bool {
	return slices.ContainsFunc(b.Writes(v), func(w code.Write) bool {
		set, ok := w.Node.(*ast.AssignStmt)
		if !ok || w.Kind != code.ElementSet || b.Enclosing(set) != b.Enclosing(node) {
			return false
		}
		item, ok := set.Lhs[0].(*ast.IndexExpr)
		return ok && isParam(b.Root(b.Resolve(item.Index)))
	}) || slices.ContainsFunc(b.loopsAround(node), func(loop ast.Stmt) bool {
		count := b.count(loop)
		return count != nil && (b.Ref(count).Var == v || b.measured(count).Var == v)
	})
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

// linkedLists finds tail.next = node and head = head.next, for each struct that points to itself.
func (b *builder) linkedLists() (found []*container) {
	for obj := range b.Globals {
		declared, ok := obj.(*types.TypeName)
		if !ok {
			continue
		}
		structure, ok := declared.Type().Underlying().(*types.Struct)
		for i := 0; ok && i < structure.NumFields(); i++ {
			if link := structure.Field(i); catalog.TypeName(link.Type()) == declared && hasWord(link.Name(), "next", "link") {
				found = append(found, b.readLinks(link))
			}
		}
	}
	return found
}

func (b *builder) readLinks(link *types.Var) *container {
	c := &container{v: link}
	for _, w := range b.Writes(link) {
		assignment, ok := w.Node.(*ast.AssignStmt)
		if !ok || b.Info.Types[w.Value.Expr].IsNil() {
			continue
		}
		for _, target := range assignment.Lhs {
			if field, ok := target.(*ast.SelectorExpr); ok && b.Ref(target).Var == link && b.Ref(field.X).Var != link && b.isListEnd(b.Ref(field.X).Var, assignment) {
				c.adds, c.name = append(c.adds, assignment), "the list at "+code.Text(field.X)
			}
		}
	}
	for _, read := range b.Reads(link) {
		if head := b.Holder(read, 0); head != link && b.isListEnd(head, read) {
			c.removes = append(c.removes, b.Parent(read))
		}
	}
	return c
}

// isListEnd reports whether v outlasts the code at node, as a head or a tail does.
func (b *builder) isListEnd(v *types.Var, node ast.Node) bool {
	return v != nil && (!code.IsLocal(v) || !b.DeclaredIn(v, b.Enclosing(node).Node))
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
				return c.use.Key == use.Key && (c.v == inv.receiver.Var || b.same(place{Ref: code.Ref{Var: c.v}}, b.place(inv.receiver)))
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
