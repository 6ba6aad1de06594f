package model

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

func (b *builder) readSlice(c *container) {
	if byKey, ok := code.Shape(c.v.Type()).(*types.Map); ok && !isBytes(byKey.Elem()) {
		b.readKeyedSlices(c)
	}
	if !code.IsSlice(c.v.Type()) || isBytes(c.v.Type()) {
		return
	}
	for _, w := range b.Package.Writes(c.v) {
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

// readKeyedSlices reads a map with a queue for each key. Only removal from the front tells it from an index.
func (b *builder) readKeyedSlices(c *container) {
	for _, w := range b.Writes(c.v) {
		if rest, ok := w.Value.Expr.(*ast.SliceExpr); w.Kind != code.ElementSet {
			continue
		} else if b.resizes(c.v, w.Value.Expr) == opPush {
			c.adds = append(c.adds, w.Node)
		} else if ok && rest.Low != nil && b.Ref(rest.X).Var == c.v {
			c.removes = append(c.removes, w.Node)
		}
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
	if f == nil {
		return false
	}
	drains := code.From(b.drainsOf(v), f.Body.Pos(), func(read ast.Expr) ast.Node { return read })
	return len(drains) > 0 && drains[0].Pos() < w.Node.End()
}

// drainsOf returns, by position, the reads that take all of the slice v.
func (b *builder) drainsOf(v *types.Var) []ast.Expr {
	return b.drains.of(v, func() []ast.Expr {
		drains := slices.DeleteFunc(slices.Clone(b.Reads(v)), func(read ast.Expr) bool {
			holder := b.Holder(read, 0)
			call, passed := b.Parent(read).(*ast.CallExpr)
			copies := passed && (code.CalledName(call) == "Clone" || b.Builtin(call) == "copy" || b.Builtin(call) == "append" && call.Args[0] != read)
			return (holder == nil || holder == v) && !copies
		})
		slices.SortFunc(drains, func(x, y ast.Expr) int { return cmp.Compare(x.Pos(), y.Pos()) })
		return drains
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
