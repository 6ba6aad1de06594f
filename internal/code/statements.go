package code

import (
	"go/ast"
	"go/token"
	"go/types"
	"sort"
)

// Lists yields the statement lists directly inside stmt. Walking by it is much
// cheaper than by ast.Inspect, as it enters no expression.
func Lists(stmt ast.Stmt, yield func([]ast.Stmt)) {
	switch s := stmt.(type) {
	case *ast.BlockStmt:
		yield(s.List)
	case *ast.CaseClause:
		yield(s.Body)
	case *ast.CommClause:
		yield(s.Body)
	case *ast.IfStmt:
		yield(s.Body.List)
		if s.Else != nil {
			yield([]ast.Stmt{s.Else})
		}
	case *ast.ForStmt:
		yield(s.Body.List)
	case *ast.RangeStmt:
		yield(s.Body.List)
	case *ast.SwitchStmt:
		yield(s.Body.List)
	case *ast.TypeSwitchStmt:
		yield(s.Body.List)
	case *ast.SelectStmt:
		yield(s.Body.List)
	case *ast.LabeledStmt:
		yield([]ast.Stmt{s.Stmt})
	}
}

// EachStatement visits the statements of list and of the blocks in it, each
// with those that follow it in its block.
func EachStatement(list []ast.Stmt, visit func(stmt ast.Stmt, rest []ast.Stmt)) {
	for i, stmt := range list {
		visit(stmt, list[i+1:])
		Lists(stmt, func(inner []ast.Stmt) { EachStatement(inner, visit) })
	}
}

// StatementCall returns the call that node consists of, plain or deferred, or nil.
func StatementCall(node ast.Node) *ast.CallExpr {
	switch s := node.(type) {
	case *ast.ExprStmt:
		call, _ := ast.Unparen(s.X).(*ast.CallExpr)
		return call
	case *ast.DeferStmt:
		return s.Call
	}
	return nil
}

// Guards returns the conditions of the if, for and switch statements around node.
func (p *Package) Guards(node ast.Node) (conditions []ast.Expr) {
	for parent := range p.Ancestors(node) {
		var condition ast.Expr
		switch s := parent.(type) {
		case *ast.IfStmt:
			condition = s.Cond
		case *ast.ForStmt:
			condition = s.Cond
		case *ast.SwitchStmt:
			condition = s.Tag
		case *ast.CaseClause:
			conditions = append(conditions, s.List...)
		}
		if condition != nil {
			conditions = append(conditions, condition)
		}
	}
	return conditions
}

// Terms returns the variables, fields, constants and functions that expr
// consults. For s.closed that is the field alone.
func (p *Package) Terms(expr ast.Node) (terms []types.Object) {
	ast.Inspect(expr, func(n ast.Node) bool {
		if sel, ok := n.(*ast.SelectorExpr); ok {
			n = sel.Sel
		}
		ident, ok := n.(*ast.Ident)
		if ok {
			if obj := p.Object(ident); obj != nil && obj.Pkg() != nil {
				terms = append(terms, obj)
			}
		}
		return !ok
	})
	return terms
}

// Branch climbs from the boolean expr to the condition that it is part of. If
// expr has the given value, the condition may have the outcome returned; it is
// sure if the condition has that outcome in no other case.
func (p *Package) Branch(expr ast.Expr, value bool) (condition ast.Expr, outcome, sure bool) {
	for sure = true; ; {
		switch parent := p.Parent(expr).(type) {
		case *ast.ParenExpr:
			expr = parent
		case *ast.UnaryExpr:
			expr, value = parent, !value
		case *ast.BinaryExpr:
			if parent.Op != token.LAND && parent.Op != token.LOR {
				return nil, false, false
			}
			expr, sure = parent, sure && value == (parent.Op == token.LAND)
		case *ast.IfStmt, *ast.ForStmt, *ast.CaseClause:
			return expr, value, sure
		default:
			return nil, false, false
		}
	}
}

// Line returns the line on which node starts.
func (p *Package) Line(node ast.Node) int { return p.Fset.Position(node.Pos()).Line }

// Jumps yields the return and branch statements that can be reached from the
// start of list, going by its text, before a statement that stop picks. A break
// or continue that stays inside list is left out. It returns whether list
// itself ends in a stop or a jump, and gives up when yield returns false.
func Jumps(list []ast.Stmt, stop func(ast.Stmt) bool, yield func(ast.Stmt) bool) (closed bool) {
	w := jumpWalk{stop: stop, yield: yield}
	return w.list(list, false, false)
}

// longestWalk bounds one walk, so that many in a huge function stay linear.
const longestWalk = 1000

type jumpWalk struct {
	stop, yield func(ast.Stmt) bool
	walked      int
}

func (w *jumpWalk) list(list []ast.Stmt, ownBreak, ownContinue bool) bool {
	for _, stmt := range list {
		if w.walked++; w.walked > longestWalk {
			return false
		}
		if w.stop(stmt) {
			return true
		}
		breaks, continues := ownBreak, ownContinue
		switch s := stmt.(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			branch, _ := s.(*ast.BranchStmt)
			stays := branch != nil && branch.Label == nil && (branch.Tok != token.BREAK || ownBreak) && (branch.Tok != token.CONTINUE || ownContinue)
			if !stays && !w.yield(stmt) {
				w.walked = longestWalk
			}
			return true
		case *ast.ForStmt, *ast.RangeStmt:
			breaks, continues = true, true
		case *ast.CaseClause, *ast.CommClause:
			breaks = true
		}
		Lists(stmt, func(inner []ast.Stmt) { w.list(inner, breaks, continues) })
	}
	return false
}

// Following returns the statements after the one that node is part of, in its block.
func (p *Package) Following(node ast.Node) []ast.Stmt {
	for parent, child := range p.Ancestors(node) {
		if list, ok := listOf(parent); ok {
			return From(list, child.Pos()+1, itself)
		}
	}
	return nil
}

// Before returns the statements of parent, if it has any, that come before child.
func Before(parent, child ast.Node) []ast.Stmt {
	list, _ := listOf(parent)
	return list[:len(list)-len(From(list, child.Pos(), itself))]
}

func itself(stmt ast.Stmt) ast.Node { return stmt }

func listOf(node ast.Node) ([]ast.Stmt, bool) {
	switch block := node.(type) {
	case *ast.BlockStmt:
		return block.List, true
	case *ast.CaseClause:
		return block.Body, true
	case *ast.CommClause:
		return block.Body, true
	}
	return nil, false
}

// LoopAround returns the innermost loop of node's function that holds it, or nil.
func (p *Package) LoopAround(node ast.Node) ast.Stmt {
	for parent := range p.Ancestors(node) {
		switch loop := parent.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return loop.(ast.Stmt)
		}
	}
	return nil
}

// From returns the items, which are in source order, that start at pos or later.
func From[T any](items []T, pos token.Pos, node func(T) ast.Node) []T {
	return items[sort.Search(len(items), func(i int) bool { return node(items[i]).Pos() >= pos }):]
}
