package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// showsLength reports whether an exported method returns the length of c, which leaves its limit to importers.
func (b *builder) showsLength(c *container) bool {
	return slices.ContainsFunc(b.Reads(c.v), func(read ast.Expr) bool {
		for parent := range b.Ancestors(read) {
			if ret, ok := parent.(*ast.ReturnStmt); ok && len(ret.Results) == 1 {
				f := b.Enclosing(ret)
				return f.Obj != nil && f.Obj.Exported() && code.IsBasic(b.TypeOf(ret.Results[0]), types.IsInteger) && b.measured(ret.Results[0]).Var == c.v
			}
		}
		return false
	})
}

// isHeldBack reports whether the code that adds at node also takes a token, or waits for an answer.
func (b *builder) isHeldBack(node ast.Node, f *code.Func) bool {
	var scope ast.Node = f.Body
	if loops := b.loopsAround(node); len(loops) > 0 {
		scope = loopBody(loops[0])
	}
	return slices.ContainsFunc(b.opsIn(f, scope), func(o op) bool {
		switch {
		case o.is(isPaired | isTimer | isGuessed):
		case o.kind == opAcquire:
			return true
		case o.kind == opCompare:
			return b.isAdmission(o, node, f)
		case o.kind == opSend:
			return b.isToken(o.place) && (!o.is(isPolled) || o.node.Pos() < node.Pos() && o.depth == 0) && !b.isCaseBeside(o.node, node)
		case o.kind == opRecv && o.depth == 0 && !o.is(isPolled|isLooped) && o.node.Pos() < node.Pos() && b.isToken(o.place):
			return true
		case o.isAny(opRecv, opWait):
			return !o.is(isPolled) && !o.is(isDeferred) && (o.node.Pos() >= node.End() || o.kind == opWait) && !b.isCaseBeside(o.node, node) && o.depth <= 1
		}
		return false
	})
}

// isAdmission reports whether test turns node away on a shared count that the same code steps.
func (b *builder) isAdmission(test op, node ast.Node, f *code.Func) bool {
	graph := b.Graph(f)
	if guard, ok := b.Parent(test.node).(*ast.IfStmt); ok && code.Within(node, guard) && isCopied(b.measured(test.bound).Var) && !code.IsBasic(b.measured(test.bound).Var.Type(), types.IsInteger) {
		return false // a ring that is full, and grows
	}
	return test.place.Var != nil && !code.IsLocal(test.place.Var) && b.has(b.ops(f), test.place, opInc, opDec) && !b.countsWorkers(test.place.Var) &&
		graph.At(node) != nil && graph.Approach(b.LoopAround(node), graph.At(node)).Decides(graph.At(test.node))
}

// isCaseBeside reports whether comm is a case of a select that also holds node.
func (b *builder) isCaseBeside(comm, node ast.Node) bool {
	for parent := range b.Ancestors(comm) {
		if choice, ok := parent.(*ast.SelectStmt); ok {
			return code.Within(node, choice)
		}
	}
	return false
}

// isLimited reports whether the length of c, or a count that grows with it, is held to a bound.
func (b *builder) isLimited(c *container) bool {
	var counts []*types.Var
	if c.v != nil {
		counts = append(counts, c.v)
	}
	for _, add := range c.adds {
		f := b.Enclosing(add)
		if f == nil {
			return true
		}
		for _, o := range b.opsTo(f, 1) {
			if o.kind == opInc && o.place.Var != nil && !slices.Contains(counts, o.place.Var) && !b.countsWorkers(o.place.Var) && b.shrinksWith(c, o.place.Var) {
				counts = append(counts, o.place.Var)
			}
		}
	}
	return slices.ContainsFunc(counts, func(count *types.Var) bool {
		return slices.ContainsFunc(b.Reads(count), func(read ast.Expr) bool { return b.isBound(c, read, 0) })
	})
}

func (b *builder) countsWorkers(v *types.Var) bool {
	return slices.ContainsFunc(b.Starts, func(s *Start) bool { return s.Limit != nil && s.Limit.place.Var == v })
}

// shrinksWith reports whether count is more than a sequence number or a statistic.
func (b *builder) shrinksWith(c *container, count *types.Var) bool {
	return !code.IsLocal(count) || len(b.Writes(count)) > 2 || len(c.removes) == 0
}

// isBound reports whether expr, a container or its count, is compared with a bound to some effect.
func (b *builder) isBound(c *container, expr ast.Expr, depth int) bool {
	if depth > 2*deepestOp {
		return false
	}
	switch parent := b.Parent(expr).(type) {
	case *ast.ParenExpr, *ast.UnaryExpr:
		return b.isBound(c, parent.(ast.Expr), depth)
	case *ast.IndexExpr:
		return parent.X == expr && code.IsSlice(b.TypeOf(parent)) && b.isBound(c, parent, depth)
	case *ast.SelectorExpr:
		call := b.CallOf(parent)
		return call != nil && code.IsBasic(b.TypeOf(call), types.IsInteger) && b.isBound(c, call, depth+1)
	case *ast.CallExpr:
		return b.Builtin(parent) != "append" && code.IsBasic(b.TypeOf(parent), types.IsInteger) && b.isBound(c, parent, depth+1)
	case *ast.BinaryExpr:
		other := parent.Y
		if other == expr {
			other = parent.X
		}
		// A difference from a bound is as good as a comparison with it.
		if parent.Op.Precedence() != token.LSS.Precedence() && (parent.Op != token.SUB || b.isCounted(b.measured(other).Var) || b.isAtMostOne(other)) {
			return b.isBound(c, parent, depth+1)
		}
		if c.isRing && (b.measured(other).Var == c.v || b.measured(expr).Var == c.v && b.isCounted(b.measured(other).Var)) {
			return false
		}
		return code.IsBasic(b.TypeOf(other), types.IsInteger) && !b.isAtMostOne(other) && b.holdsAdding(c, parent, other)
	case *ast.ReturnStmt:
		calls, _ := b.Callers(b.Enclosing(parent))
		return code.IsBasic(b.TypeOf(expr), types.IsInteger) && slices.ContainsFunc(calls, func(call *ast.CallExpr) bool { return b.isBound(c, call, depth+1) })
	}
	holder := b.Holder(expr, 0)
	return code.IsLocal(holder) && holder != c.v && (code.IsSlice(holder.Type()) || code.IsBasic(holder.Type(), types.IsInteger)) &&
		slices.ContainsFunc(b.Reads(holder), func(read ast.Expr) bool { return b.isBound(c, read, depth+1) })
}

func (b *builder) isAtMostOne(expr ast.Expr) bool {
	n, known := b.Int(expr)
	return known && n <= 1
}

// isCounted reports whether v is stepped up or down, and so is no setting.
func (b *builder) isCounted(v *types.Var) bool {
	return v != nil && slices.ContainsFunc(b.Writes(v), func(w code.Write) bool { return w.Kind == code.Updated })
}

// holdsAdding reports whether a comparison with bound can stop, slow or undo an add.
func (b *builder) holdsAdding(c *container, test *ast.BinaryExpr, bound ast.Expr) bool {
	f := b.Enclosing(test)
	in := func(node ast.Node) bool { return b.Enclosing(node) == f }
	trims := func(add ast.Node) bool { // or leaves that to a helper
		return in(add) || slices.ContainsFunc(b.Enclosing(add).Calls, func(call *ast.CallExpr) bool { return b.Called(call) == f })
	}
	if slices.ContainsFunc(c.removes, in) && !slices.ContainsFunc(c.adds, trims) {
		return false
	}
	for parent := range b.Ancestors(test) {
		switch p := parent.(type) {
		case *ast.ForStmt:
			counter, _ := b.counter(p)
			return counter == nil || b.Ref(bound).Var != counter
		case *ast.IfStmt:
			return p.Else != nil || !b.onlyNotifies(p.Body)
		case ast.Stmt:
			return true
		}
	}
	return true
}

// onlyNotifies reports whether body does nothing but log, or nudge another goroutine.
func (b *builder) onlyNotifies(body *ast.BlockStmt) bool {
	return !slices.ContainsFunc(body.List, func(stmt ast.Stmt) bool {
		switch s := stmt.(type) {
		case *ast.GoStmt:
			return false
		case *ast.SelectStmt:
			return !slices.ContainsFunc(s.Body.List, func(clause ast.Stmt) bool { return clause.(*ast.CommClause).Comm == nil })
		case *ast.ExprStmt:
			call, ok := s.X.(*ast.CallExpr)
			return !ok || !onlyLogs(call) && !hasWord(code.CalledName(call), "signal", "broadcast")
		}
		return true
	})
}

// returnsTicket reports whether the function that adds returns the item, for its caller to wait on.
func (b *builder) returnsTicket(add ast.Node) (returns bool) {
	results := b.Returned(b.Enclosing(add), 0)
	code.InspectOwn(add, func(n ast.Node) {
		if name, ok := n.(*ast.Ident); ok && code.IsLocal(b.Ref(name).Var) {
			returns = returns || slices.ContainsFunc(results, func(r code.Ref) bool { return r.Var == b.Ref(name).Var })
		}
	})
	return returns
}
