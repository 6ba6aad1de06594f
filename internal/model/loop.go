package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

func isLoop(node ast.Node) bool {
	switch node.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return true
	}
	return false
}

func loopBody(loop ast.Stmt) *ast.BlockStmt {
	if ranging, ok := loop.(*ast.RangeStmt); ok {
		return ranging.Body
	}
	return loop.(*ast.ForStmt).Body
}

// loopsAround returns the loops of its function that repeat node, innermost first.
func (b *builder) loopsAround(node ast.Node) (loops []ast.Stmt) {
	for parent, child := range b.Ancestors(node) {
		if isLoop(parent) && child == loopBody(parent.(ast.Stmt)) {
			loops = append(loops, parent.(ast.Stmt))
		}
	}
	return loops
}

// count returns the number or collection that says how many rounds loop has, or nil.
func (b *builder) count(loop ast.Stmt) ast.Expr {
	if ranging, ok := loop.(*ast.RangeStmt); ok {
		return ranging.X
	}
	bounds := b.bounds(loop.(*ast.ForStmt), loop.(*ast.ForStmt).Cond)
	if len(bounds) == 0 {
		return nil
	}
	return bounds[max(0, slices.IndexFunc(bounds, func(bound ast.Expr) bool { return b.inputOf(bound) == nil }))]
}

// bounds returns the numbers that cond holds the counter of loop to.
func (b *builder) bounds(loop *ast.ForStmt, cond ast.Expr) []ast.Expr {
	test, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if !ok {
		return nil
	}
	if test.Op == token.LAND {
		return slices.Concat(b.bounds(loop, test.X), b.bounds(loop, test.Y))
	}
	counter, down := b.counter(loop)
	limit := test.Y
	if counter == nil || !code.IsBasic(counter.Type(), types.IsInteger) {
		return nil
	} else if b.Ref(test.Y).Var == counter {
		limit = test.X
	} else if b.Ref(leftmost(test.X)).Var != counter {
		return nil
	}
	from := leftmost(test.X)
	if init, ok := loop.Init.(*ast.AssignStmt); ok && b.Ref(init.Lhs[0]).Var == counter {
		from = init.Rhs[0]
	}
	if down {
		return []ast.Expr{from}
	}
	if b.Info.Types[from].Value == nil && (&sizer{builder: b}).isWindow(from, limit) {
		return []ast.Expr{from}
	}
	return []ast.Expr{limit}
}

// counter returns the variable that the post statement of loop steps.
func (b *builder) counter(loop *ast.ForStmt) (v *types.Var, down bool) {
	switch post := loop.Post.(type) {
	case *ast.IncDecStmt:
		return b.Ref(post.X).Var, post.Tok == token.DEC
	case *ast.AssignStmt:
		return b.Ref(post.Lhs[0]).Var, post.Tok == token.SUB_ASSIGN
	}
	return nil, false
}

// input returns what the number of rounds of a counted loop grows with, or nil.
func (z *sizer) input(loop ast.Stmt, count ast.Expr) ast.Expr {
	if !code.IsBasic(z.TypeOf(count), types.IsInteger) {
		return z.collection(count)
	}
	if counted, ok := loop.(*ast.ForStmt); ok {
		// Steps of a chunk's size walk through a total, unless the chunk is a share of it.
		if post, ok := counted.Post.(*ast.AssignStmt); ok && post.Tok == token.ADD_ASSIGN {
			if step, known := z.Int(post.Rhs[0]); z.number(post.Rhs[0]) != nil {
				return nil
			} else if (!known || step > 2) && z.number(count) == nil && z.Constant(count) == nil {
				return count
			}
		}
	}
	return z.number(count)
}

func (z *sizer) isFixedLoop(loop ast.Stmt) bool {
	count := z.count(loop)
	return count != nil && !code.IsChan(z.TypeOf(count)) && z.input(loop, count) == nil
}

// isRetry reports whether loop goes round only until something succeeds.
func (b *builder) isRetry(loop ast.Stmt) bool {
	body := loopBody(loop)
	return b.givesUp(body) || slices.ContainsFunc(body.List, func(stmt ast.Stmt) bool {
		guard, ok := stmt.(*ast.IfStmt)
		if !ok || !b.givesUp(guard.Body) {
			return false
		}
		if branch, ok := guard.Body.List[len(guard.Body.List)-1].(*ast.BranchStmt); ok && branch.Tok == token.CONTINUE {
			return false
		}
		return b.isSuccess(guard.Cond)
	})
}

// isSuccess reports whether cond holds when an error is nil, or something is done.
func (b *builder) isSuccess(cond ast.Expr) bool {
	if name, ok := ast.Unparen(cond).(*ast.Ident); ok {
		return hasWord(name.Name, "done", "success", "succeeded")
	}
	test, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if ok && (test.Op == token.LOR || test.Op == token.LAND) {
		return b.isSuccess(test.X)
	}
	return ok && test.Op == token.EQL && code.IsError(b.TypeOf(test.X)) && b.Info.Types[test.Y].IsNil()
}

// comesRound reports whether loop can go on after node has run.
func (b *builder) comesRound(node ast.Node, loop ast.Stmt) bool {
	graph := b.Graph(b.Enclosing(loop))
	step, head := graph.At(node), graph.Head(loop)
	return step != nil && head != nil && flow.MayFind(step, flow.Is(head), flow.Outside(loop))
}

// givesUp reports whether block ends by leaving the code around it.
func (b *builder) givesUp(block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	switch last := block.List[len(block.List)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	case *ast.ExprStmt:
		call, ok := last.X.(*ast.CallExpr)
		return ok && b.NeverReturns(call)
	}
	return false
}
