package model

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
)

// identity names the value of expr, and not just its variable: a.pool is not
// b.pool. It sees through local aliases, and through groups to their pool.
func (b *builder) identity(expr ast.Expr) code.Path {
	const longestChain = 8
	steps := ""
	for range longestChain {
		if expr == nil {
			break
		}
		if operand, ok := b.passedOn(callIn(b.Strip(expr))); ok {
			expr = operand.Expr
			continue
		}
		path := b.PathOf(expr)
		path.Steps += steps
		definition, _ := b.Definition(path.Root)
		if _, derived := b.passedOn(callIn(definition.Expr)); definition.Var == nil && !derived || definition.Result != 0 {
			return path
		}
		expr, steps = definition.Expr, path.Steps
	}
	return code.Path{}
}

func callIn(expr ast.Expr) *ast.CallExpr {
	call, _ := expr.(*ast.CallExpr)
	return call
}

// inCaller renames a value of callee as call does. One that is private to callee has no name there.
func (b *builder) inCaller(path code.Path, callee *code.Func, call *ast.CallExpr) code.Path {
	if path.Root == nil || !b.DeclaredIn(path.Root, callee.Node) {
		return path
	}
	if b.libraryCalls[call] != nil {
		return code.Path{} // the library chooses the arguments
	}
	outer := b.identity(b.Arg(call, callee.Slot(path.Root)).Expr)
	return code.Path{Root: outer.Root, Steps: outer.Steps + path.Steps}
}

// outsideTask renames a value of the task as the code around it does.
func (n nesting) outsideTask(path code.Path) code.Path {
	return n.inCaller(path, n.task, &ast.CallExpr{Fun: n.Resolve(n.written)})
}

// calleeAt returns the function that the i'th call of path leads to. The last holds node.
func (n nesting) calleeAt(path []*ast.CallExpr, i int, node ast.Node) *code.Func {
	if i+1 < len(path) {
		node = path[i+1]
	}
	return n.Enclosing(node)
}

// nameInTask names the value of expr, which the task reaches by path, as the task does.
func (n nesting) nameInTask(expr ast.Expr, path []*ast.CallExpr) code.Path {
	name := n.identity(expr)
	for i, call := range slices.Backward(path) {
		name = n.inCaller(name, n.calleeAt(path, i, expr), call)
	}
	return name
}

// isOwn reports whether inner, which the task reaches by path, is the very pool that runs it.
func (n nesting) isOwn(inner code.Ref, path []*ast.CallExpr) bool {
	if inner.Expr == nil {
		return false
	}
	if name := n.outsideTask(n.nameInTask(inner.Expr, path)); name.Root != nil && name == n.own {
		return !strings.ContainsAny(name.Steps, "[(")
	}
	// Under another name it is still the same pool, if only one is made.
	if n.pool == nil || n.LoopAround(n.pool.Node) != nil || n.Trace(inner).Open {
		return false
	}
	home := n.pool.Func
	if home == n.task || home == n.Enclosing(inner.Expr) || slices.ContainsFunc(path, func(call *ast.CallExpr) bool { return home == n.Enclosing(call) }) {
		return false // the task makes it anew
	}
	single := home == nil && n.pool.holder != nil && !n.pool.holder.IsField() || home != nil && (home.RunsOnce() || home == n.outer.Func)
	return single && slices.Equal(n.poolsOf(inner), []*Pool{n.pool})
}

// isTaskContext reports whether ctx may come from the context that the task was given.
func (n nesting) isTaskContext(ctx ast.Expr, path []*ast.CallExpr) bool {
	const longestChain = 16
	for range longestChain {
		if ctx == nil {
			break
		}
		if call := callIn(n.Strip(ctx)); call != nil {
			if i := slices.IndexFunc(call.Args, func(arg ast.Expr) bool { return code.IsContext(n.TypeOf(arg)) }); i >= 0 {
				ctx = call.Args[i]
				continue
			} else if n.Receiver(call.Fun).IsZero() {
				return !isDetached(call)
			}
		}
		v, f := n.Root(ctx), n.Enclosing(ctx)
		if definition, ok := n.Definition(v); ok && n.DeclaredIn(v, f.Node) {
			ctx = definition.Expr
			continue
		}
		switch last := len(path) - 1; {
		case !code.IsLocal(v):
			return v == nil
		case last < 0 || f == n.task:
			return n.DeclaredIn(v, n.task.Node) && n.task.Slot(v) != code.ReceiverSlot
		case !n.DeclaredIn(v, f.Node):
			return true
		default:
			ctx, path = n.Arg(path[last], f.Slot(v)).Expr, path[:last]
		}
	}
	return true
}
