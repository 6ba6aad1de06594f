package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// serviceLoop returns the innermost loop that runs node until something ends it, or nil.
func (b *builder) serviceLoop(node ast.Node) (found ast.Stmt) {
	for parent := range b.Ancestors(node) {
		if loop, ok := parent.(ast.Stmt); ok && isLoop(loop) && (b.count(loop) == nil || code.IsChan(b.TypeOf(b.count(loop)))) {
			found = loop
		}
	}
	return found
}

// consumerOf returns where a goroutine takes the items of c one after another, and its loop.
func (b *builder) consumerOf(c *container) (where string, loop ast.Stmt) {
	for _, remove := range c.removes {
		b.climb(remove, func(at ast.Node, f *code.Func, depth int) bool {
			around := b.serviceLoop(at)
			// A loop that only drains is run by one that waits or polls.
			if around != nil && (loop == nil && b.isConsumer(f, around, at) || loop != nil && b.onlyDrains(loop) && b.polls(around)) {
				where, loop = b.Where(remove), around
			}
			return (loop == nil || b.onlyDrains(loop)) && depth < deepestOp-1
		})
	}
	if loop == nil {
		return c.use.Consumer, nil
	}
	return where, loop
}

// isConsumer reports whether loop waits for more items, or has a goroutine to itself.
func (b *builder) isConsumer(f *code.Func, loop ast.Stmt, take ast.Node) bool {
	launched := false
	b.climb(take, func(_ ast.Node, in *code.Func, depth int) bool {
		launched = launched || slices.ContainsFunc(b.pursue(in).found, func(inv invocation) bool { return inv.use.Launched })
		return depth < 1
	})
	if counted, ok := loop.(*ast.ForStmt); ok && b.worksThrough(counted) {
		return launched && len(b.loopsAround(loop)) == 0 && f.Size() < largeCode
	}
	return b.waitsIn(loop) || launched || b.polls(loop) && !handsOut(f) && !b.isRetry(loop)
}

func (b *builder) waitsIn(loop ast.Stmt) bool {
	return slices.ContainsFunc(b.opsIn(b.Enclosing(loop), loop), func(o op) bool { return o.isAny(opRecv, opWait) && !o.is(isPolled) })
}

func (b *builder) onlyDrains(loop ast.Stmt) bool { return !b.waitsIn(loop) && !b.polls(loop) }

// handsOut reports whether f returns a value, as a reader that waits for one item does and a worker does not.
func handsOut(f *code.Func) bool {
	return f.Sig.Results().Len() > 0 && !code.IsError(f.Sig.Results().At(0).Type())
}

// polls reports whether a consumer's loop goes by a clock. One that is out of sight may.
func (b *builder) polls(loop ast.Stmt) bool {
	return loop == nil || slices.ContainsFunc(b.opsIn(b.Enclosing(loop), loop), func(o op) bool {
		call, ok := o.node.(*ast.CallExpr)
		return o.is(isTimer) || ok && code.CalledName(call) == "Sleep"
	})
}
