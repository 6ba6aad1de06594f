package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// ownersOf returns the variables of the starter that the life of t hangs on:
// what a service waits on, and for any task its context and its connection.
// written is the task as the starter writes it.
func (b *builder) ownersOf(t *task, written ast.Node) (owners []*types.Var) {
	add := func(v *types.Var) {
		if v != nil && !b.DeclaredIn(v, written) && !slices.Contains(owners, v) && len(owners) < mostEffects {
			owners = append(owners, v)
		}
	}
	var inputs []*types.Var
	ast.Inspect(written, func(node ast.Node) bool {
		expr, ok := node.(ast.Expr)
		if !ok {
			return true
		}
		if tv := b.Info.Types[expr]; tv.IsValue() && code.IsContext(tv.Type) {
			add(b.base(expr, written))
			return false
		}
		if name, ok := expr.(*ast.Ident); ok {
			if v, ok := b.Info.Uses[name].(*types.Var); ok && code.IsLocal(v) && !b.DeclaredIn(v, written) && !slices.Contains(inputs, v) {
				inputs = append(inputs, v)
				if code.IsChan(v.Type()) || code.IsNamed(v.Type(), "sync", "WaitGroup") {
					t.channels = append(t.channels, v)
				} else if b.isStream(v.Type()) && !t.obedient {
					add(b.base(name, written))
				}
			}
		}
		return true
	})
	if !t.lasting {
		return owners
	}
	known := t.obedient
	for _, o := range t.ops {
		if o.kind == opRecv && !o.is(isTimer) && slices.Contains(inputs, o.place.root) && !code.IsContext(o.place.root.Type()) {
			add(b.baseOf(o.place.root, written, 0))
			known = true
		}
	}
	for _, v := range inputs {
		if !known && canBeEnded(v.Type()) {
			add(b.baseOf(v, written, 0))
		}
	}
	return owners
}

// isStream reports whether t is one end of a connection or a pipe.
func (b *builder) isStream(t types.Type) bool {
	if _, isPointer := t.Underlying().(*types.Pointer); !isPointer && !types.IsInterface(t) {
		return false
	}
	if row := b.handlerRow(t); row != nil && row.Is(catalog.Recycled) {
		return false
	}
	has := func(name string) bool { return b.Method(t, name) != nil }
	return (has("Read") || has("Write")) && (has("Close") || types.IsInterface(t)) || has("RecvMsg")
}

func canBeEnded(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Basic, *types.Slice, *types.Map:
		return false
	}
	return !code.IsNamed(t, "time", "Ticker") && !code.IsNamed(t, "time", "Timer") && !code.IsNamed(t, "sync", "WaitGroup")
}

// base returns the variable whose end is the end of expr, or nil if nothing
// ends it. A context stands for its parent unless its starter can cancel it.
func (b *builder) base(expr ast.Expr, start ast.Node) *types.Var { return b.baseOfExpr(expr, start, 0) }

func (b *builder) baseOfExpr(expr ast.Expr, start ast.Node, depth int) *types.Var {
	if call, ok := b.Strip(expr).(*ast.CallExpr); ok {
		if isDetached(call) {
			return nil
		}
		if len(call.Args) > 0 && code.IsContext(b.TypeOf(call.Args[0])) {
			return b.baseOfExpr(call.Args[0], start, depth)
		}
	}
	return b.baseOf(b.Root(expr), start, depth)
}

func isDetached(call *ast.CallExpr) bool {
	name := code.CalledName(call)
	return name == "TODO" || name == "WithoutCancel" || hasWord(name, "background", "detach", "detached")
}

func (b *builder) baseOf(v *types.Var, start ast.Node, depth int) *types.Var {
	const longestChain = 8
	if !code.IsLocal(v) || depth > longestChain {
		return v
	}
	for _, w := range b.Writes(v) {
		if call, ok := b.Strip(w.Value.Expr).(*ast.CallExpr); ok && w.Kind == code.Assigned && code.IsContext(v.Type()) {
			if isDetached(call) {
				return nil
			}
			if b.isCancelledOutside(call, start) {
				return v
			}
		}
	}
	definition, ok := b.Definition(v)
	if ok && (definition.Var != nil || code.IsContext(v.Type())) {
		return b.baseOfExpr(definition.Expr, start, depth+1)
	}
	return v
}

// hasCancelIn reports whether the function of s makes the context v, and keeps or calls its cancel function.
func (b *builder) hasCancelIn(v *types.Var, s *Start) bool {
	return code.IsContext(v.Type()) && slices.ContainsFunc(b.Writes(v), func(w code.Write) bool {
		made, ok := w.Value.Expr.(*ast.CallExpr)
		return ok && code.Within(made, s.Func.Body) && b.isCancelledOutside(made, s.Node)
	})
}

func (b *builder) isCancelledOutside(made *ast.CallExpr, start ast.Node) bool {
	if !b.returnsContext(made) || b.Enclosing(made) == nil {
		return false
	}
	cancel := b.Holder(made, 1)
	return cancel != nil && (!code.IsLocal(cancel) || !b.DeclaredIn(cancel, b.Enclosing(made).Node) ||
		slices.ContainsFunc(b.Reads(cancel), func(read ast.Expr) bool { return !code.Within(read, start) }))
}

// A custody says who can still end a goroutine when its starter has returned.
type custody struct {
	slots    []int        // the caller, through these
	captured []*types.Var // the function around a closure
	kept     bool         // code that the analysis does not follow
	endless  bool         // nobody, whoever holds its owner
	orphaned bool         // nobody: the starter made its owner and dropped it
}

// custodyOf sorts the owners of the goroutine that s leaves running.
func (b *builder) custodyOf(s *Start) (c custody) {
	fates := slices.Clone(s.valueFates)
	c.endless = s.task.endless
	for _, v := range s.task.owners {
		switch {
		case b.hasCancelIn(v, s), s.task.lasting && s.Func.Slot(v) == code.ReceiverSlot && b.isStream(v.Type()):
			c.kept = true
		case s.Func.Slot(v) != code.NoSlot:
			c.slots = append(c.slots, s.Func.Slot(v))
		case !code.IsLocal(v):
		case !b.DeclaredIn(v, s.Func.Node):
			c.captured = append(c.captured, v)
		case v == s.result || b.madeIn(place{Ref: code.Ref{Var: v}}, s.Func.Node):
			fates = append(fates, b.FateOf(v, b.keepsNothing))
			c.kept = c.kept || b.isStoppedAside(s.Func, v) || v == s.result && !s.task.lasting && len(b.Reads(v)) > 0 && fates[len(fates)-1] == code.Dropped
		default:
			c.kept = true
		}
	}
	c.kept = c.kept || b.servesItsCall(s) || slices.Contains(fates, code.Kept) || s.leak != nil && s.leak.kept
	// A service that waits on no channel ends when its input does.
	c.kept = c.kept || len(fates) > 0 && s.task.lasting && !s.task.endless && !hasKind(s.task.ops, opRecv, opWait)
	if slices.Contains(fates, code.Returned) || !s.task.lasting && returnsChannel(s.Func) {
		c.slots = append(c.slots, code.ResultSlot)
	}
	c.orphaned = len(fates) > 0 && len(fates) == len(s.task.owners)+len(s.valueFates) && !c.kept && len(c.slots) == 0
	return c
}

func returnsChannel(f *code.Func) bool {
	return f.Sig.Results().Len() > 0 && code.IsChan(f.Sig.Results().At(0).Type())
}

// servesItsCall reports whether a passing goroutine talks to other parts of the
// call that starts it, as a feeder or a collector does, and so ends with them.
func (b *builder) servesItsCall(s *Start) bool {
	if s.Flaw.Kind == Abandoned || s.Flaw.Kind == Stranded || s.Limit != nil {
		return false
	}
	stays := s.leak == nil && !s.task.lasting && slices.ContainsFunc(b.opsNear(s.Func, s.Func.Body, s.Node), func(o op) bool {
		return o.kind == opRecv && o.node.Pos() > s.Node.End() && !o.is(isPolled|isTimer|isSelected) && b.madeIn(o.place, s.Func.Node)
	})
	return stays || slices.ContainsFunc(s.task.channels, func(v *types.Var) bool {
		p := place{Ref: code.Ref{Var: v}}
		// Workers that wait for more are in the hands of whoever can close their input.
		waits := slices.ContainsFunc(b.on(s.task.ops, p, opRecv), serves) && s.loop != nil
		return !waits && b.madeIn(p, s.Func.Node) && b.FateOf(v, b.keepsNothing) != code.Returned && slices.ContainsFunc(b.Reads(v), func(read ast.Expr) bool {
			method, _ := b.Parent(read).(*ast.SelectorExpr)
			_, sends := b.Parent(read).(*ast.SendStmt)
			takes := sends && read.Pos() < s.Node.Pos() && b.Enclosing(read) == s.Func
			return !code.Within(read, s.Node) && !takes && (method == nil || method.Sel.Name != "Add")
		})
	})
}

// keepsNothing reports whether call is known not to hold on to its arguments.
func (b *builder) keepsNothing(call *ast.CallExpr) bool {
	if lib := b.libraryCalls[call]; lib != nil {
		return lib.Row.Repeat != catalog.EachEvent && lib.Row.Role != catalog.Timer && lib.Row.Role != catalog.NewQueue
	}
	return hasWord(code.CalledName(call), logWords...)
}
