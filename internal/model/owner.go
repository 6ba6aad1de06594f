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
			if ctx := b.contextPutIn(name, written); ctx != nil {
				add(b.base(ctx, written))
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
			if o.is(isLooped) && !o.is(isSelected|isPolled) && o.depth == 0 && o.place.Var == o.place.root {
				// It waits on that channel alone, where no context can reach it.
				owners = slices.DeleteFunc(owners, func(v *types.Var) bool { return code.IsContext(v.Type()) })
			}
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

// contextPutIn returns the context with a deadline that the code before start has put in name, if
// that is a request which is handed on whole, or a framework's holder of one whose next handler runs.
func (b *builder) contextPutIn(name *ast.Ident, start ast.Node) ast.Expr {
	v, _ := b.Info.Uses[name].(*types.Var)
	if !code.IsLocal(v) || !b.Mentions("WithContext") {
		return nil
	}
	_, isPassed := b.Parent(name).(*ast.CallExpr)
	if method, _ := b.Parent(name).(*ast.SelectorExpr); !isPassed && (method == nil || method.Sel.Name != "Next") {
		return nil
	}
	for parent, child := range b.Ancestors(start) {
		before := code.Before(parent, child)
		for _, stmt := range before[max(0, len(before)-farthestStatement):] {
			set, ok := stmt.(*ast.AssignStmt)
			if !ok || callIn(set.Rhs[0]) == nil {
				continue
			}
			if made := callIn(set.Rhs[0]); code.CalledName(made) == "WithContext" && len(made.Args) == 1 && b.Root(set.Lhs[0]) == v && b.hasDeadline(b.Ref(made.Args[0]).Var) {
				return made.Args[0]
			}
		}
	}
	return nil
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
