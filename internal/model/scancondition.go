package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

func (s *scanner) cases(n *ast.SwitchStmt) {
	for _, stmt := range n.Body.List {
		clause := stmt.(*ast.CaseClause)
		for _, expr := range clause.List {
			if n.Tag == nil {
				s.condition(expr, nil)
			} else if p := s.measured(n.Tag); p.Var != nil {
				s.add(opCheck, p, expr, isDecisive)
			}
		}
	}
}

// condition records what cond tests. body runs if it holds.
func (s *scanner) condition(cond ast.Expr, body *ast.BlockStmt) {
	if cond == nil {
		return
	}
	first := len(s.ops)
	s.test(cond, cond)
	var flags opFlag
	if body == nil || s.givesUp(body) || s.setsResult(body) {
		flags |= isDecisive
	}
	if body != nil && hasKind(s.ops[first:], opCompare) && s.holdsBack(body) {
		flags |= isAwaited
	}
	for i := range s.ops[first:] {
		s.ops[first+i].flags |= flags
	}
}

// setsResult reports whether body directly gives a value to a local flag or error.
func (b *builder) setsResult(body *ast.BlockStmt) bool {
	return slices.ContainsFunc(body.List, func(stmt ast.Stmt) bool {
		set, ok := stmt.(*ast.AssignStmt)
		if !ok || set.Tok != token.ASSIGN {
			return false
		}
		v := b.Ref(set.Lhs[0]).Var
		return code.IsLocal(v) && (code.IsBasic(v.Type(), types.IsBoolean) || code.IsError(v.Type()))
	})
}

func (s *scanner) test(expr ast.Expr, node ast.Node) {
	switch e := ast.Unparen(expr).(type) {
	case *ast.UnaryExpr:
		s.test(e.X, node)
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			s.test(e.X, node)
			s.test(e.Y, node)
			return
		}
		if code.LastName(e.X) == "err" { // most conditions, and not worth a look at their types
			return
		}
		s.comparison(e, e.X, e.Y, node)
		s.comparison(e, e.Y, e.X, node)
	default:
		if name, ok := e.(*ast.Ident); ok {
			if definition, ok := s.Definition(s.Ref(name).Var); ok {
				s.test(definition.Expr, node)
				return
			}
		}
		if p := s.measured(e); p.Var != nil {
			s.add(opCheck, p, node, s.keyed(e))
		}
	}
}

func (s *scanner) comparison(e *ast.BinaryExpr, operand, other ast.Expr, node ast.Node) {
	if _, literal := operand.(*ast.BasicLit); literal || code.LastName(operand) == "nil" {
		return
	}
	if tv := s.Info.Types[operand]; tv.Value != nil || tv.IsNil() || tv.Type == nil || code.IsError(tv.Type) {
		return
	}
	p := s.measured(operand)
	if p.Var == nil {
		return
	}
	if code.IsBasic(s.TypeOf(operand), types.IsInteger) {
		compare := s.newOp(opCompare, p, node, s.keyed(p.Expr))
		compare.bound = other
		s.ops = append(s.ops, compare)
	}
	if tv := s.Info.Types[other]; (e.Op == token.EQL || e.Op == token.NEQ) && (tv.Value != nil || tv.IsNil()) {
		s.add(opCheck, p, node, s.keyed(p.Expr))
	}
}

var measuringMethods = []string{"Len", "Length", "Size", "Count", "Load", "Add", "Inc", "Swap"}

// measured returns the variable whose value or length expr is made from.
func (b *builder) measured(expr ast.Expr) place {
	switch e := b.Resolve(expr).(type) {
	case *ast.BinaryExpr:
		if p := b.measured(e.X); p.Var != nil {
			return p
		}
		return b.measured(e.Y)
	case *ast.CallExpr:
		receiver := b.Receiver(e.Fun)
		if !receiver.IsZero() && slices.Contains(measuringMethods, code.CalledName(e)) {
			return b.place(receiver)
		}
		if len(e.Args) > 0 && (b.Builtin(e) == "len" || receiver.IsZero() && code.PackagePath(b.Callee(e)) == "sync/atomic") {
			return b.placeOf(e.Args[0])
		}
		if code.CalledName(e) == "NumGoroutine" {
			return place{Var: goroutineCount, Expr: e}
		}
		return place{}
	default:
		return b.placeOf(e)
	}
}

// goroutineCount stands for the runtime's own counter.
var goroutineCount = types.NewVar(token.NoPos, nil, "NumGoroutine", types.Typ[types.Int])

// holdsBack reports whether a short body waits, or switches a select case on or off.
func (b *builder) holdsBack(body *ast.BlockStmt) (holds bool) {
	if b.Size(body) > largeCode {
		return false
	}
	code.InspectOwn(body, func(node ast.Node) {
		switch n := node.(type) {
		case *ast.UnaryExpr:
			holds = holds || n.Op == token.ARROW
		case *ast.CallExpr:
			holds = holds || hasWord(code.CalledName(n), "wait", "sleep", "gosched")
		case *ast.AssignStmt:
			holds = holds || n.Tok == token.ASSIGN && code.IsChan(b.TypeOf(n.Lhs[0]))
		}
	})
	return holds
}
