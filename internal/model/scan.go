package model

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/poolvet/poolvet/internal/code"
)

// A scanner lists the ops that one function performs itself.
type scanner struct {
	*builder
	ops   []op
	calls []op       // those whose callee may have ops of its own
	stack []ast.Node // the ancestors of the node in hand
}

// scan reads the body of f, once.
func (b *builder) scan(f *code.Func) *scanner {
	s := b.scans[f]
	if s == nil {
		s = &scanner{builder: b}
		b.scans[f] = s
		ast.PreorderStack(f.Body, nil, func(node ast.Node, stack []ast.Node) bool {
			s.stack = stack
			return s.visit(node)
		})
		s.stack = nil
	}
	return s
}

func (s *scanner) visit(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.FuncLit:
		return false
	case *ast.SendStmt:
		s.add(opSend, s.placeOf(n.Chan), n, s.selectFlags(n))
	case *ast.UnaryExpr:
		if n.Op == token.ARROW {
			s.receive(n.X, n, s.selectFlags(n))
		}
	case *ast.RangeStmt:
		if code.IsChan(s.TypeOf(n.X)) {
			s.receive(n.X, n.X, isLooped)
		}
	case *ast.IncDecStmt:
		s.count(n.X, n, n.Tok == token.INC)
	case *ast.AssignStmt:
		s.assignment(n)
	case *ast.IfStmt:
		s.condition(n.Cond, n.Body)
	case *ast.ForStmt:
		s.condition(n.Cond, n.Body)
	case *ast.SwitchStmt:
		s.cases(n)
	case *ast.ReturnStmt:
		for _, result := range n.Results {
			if code.IsBasic(s.TypeOf(result), types.IsBoolean) {
				s.condition(result, nil)
			}
		}
	case *ast.CallExpr:
		if start, ok := s.stack[len(s.stack)-1].(*ast.GoStmt); !ok || start.Call != n {
			s.call(n)
		}
	}
	return true
}

func (s *scanner) newOp(kind opKind, p place, node ast.Node, flags opFlag) op {
	for i, ancestor := range s.stack {
		switch a := ancestor.(type) {
		case *ast.DeferStmt:
			if i == len(s.stack)-1 {
				flags |= isDeferred
			}
		case *ast.ForStmt:
			if a.Post == nil || a.Cond == nil {
				flags |= isLooped
			}
		case *ast.RangeStmt:
			if code.IsChan(s.TypeOf(a.X)) {
				flags |= isLooped
			}
		}
	}
	return op{kind: kind, flags: flags, place: p, node: node}
}

func (s *scanner) add(kind opKind, p place, node ast.Node, flags opFlag) {
	s.ops = append(s.ops, s.newOp(kind, p, node, flags))
}

// selectFlags describes the select, if any, of which node is a case.
func (s *scanner) selectFlags(node ast.Node) (flags opFlag) {
	for i := len(s.stack) - 1; i >= max(1, len(s.stack)-2); i-- {
		if clause, ok := s.stack[i].(*ast.CommClause); ok && clause.Comm != nil && code.Within(node, clause.Comm) {
			for _, other := range s.stack[i-1].(*ast.BlockStmt).List {
				if other.(*ast.CommClause).Comm == nil {
					flags |= isPolled
				} else if other != clause {
					flags |= isSelected
				}
			}
		}
	}
	return flags
}

func (s *scanner) receive(channel ast.Expr, node ast.Node, flags opFlag) {
	if s.isClock(channel) {
		flags |= isTimer
	}
	// The place of <-ctx.Done() is ctx.
	if call, ok := ast.Unparen(channel).(*ast.CallExpr); ok && code.CalledName(call) == "Done" {
		if receiver := s.Receiver(call.Fun); !receiver.IsZero() {
			s.add(opRecv, s.place(receiver), node, flags)
			return
		}
	}
	s.add(opRecv, s.placeOf(channel), node, flags)
}

// isClock reports whether channel is that of a timer or a ticker.
func (b *builder) isClock(channel ast.Expr) bool {
	t, ok := code.Shape(b.TypeOf(channel)).(*types.Chan)
	return ok && code.IsNamed(t.Elem(), "time", "Time")
}

func (s *scanner) count(target ast.Expr, node ast.Node, up bool) {
	kind := opDec
	if up {
		kind = opInc
	}
	if p := s.placeOf(target); p.Var != nil && code.IsBasic(s.TypeOf(target), types.IsInteger) {
		s.add(kind, p, node, s.keyed(target))
	}
}

func (b *builder) keyed(expr ast.Expr) opFlag {
	if index, ok := b.Strip(expr).(*ast.IndexExpr); ok {
		if _, isMap := code.Shape(b.TypeOf(index.X)).(*types.Map); isMap {
			return isKeyed
		}
	}
	return 0
}

func (s *scanner) assignment(n *ast.AssignStmt) {
	switch n.Tok {
	case token.ADD_ASSIGN, token.SUB_ASSIGN:
		s.count(n.Lhs[0], n, n.Tok == token.ADD_ASSIGN)
	case token.ASSIGN:
		for i, target := range n.Lhs {
			if p := s.placeOf(target); p.Var != nil && !code.IsError(p.Var.Type()) {
				s.store(p, n, n.Rhs[min(i, len(n.Rhs)-1)])
			}
		}
	}
}

func (s *scanner) store(p place, n *ast.AssignStmt, value ast.Expr) {
	if s.keyed(p.Expr) != 0 {
		s.add(opPush, p, n, isKeyed)
	}
	if kind := s.resizes(p.Var, value); kind != 0 {
		s.add(kind, p, n, 0)
	} else if sum, ok := value.(*ast.BinaryExpr); ok && (sum.Op == token.ADD || sum.Op == token.SUB) && s.Ref(sum.X).Var == p.Var {
		s.count(p.Expr, n, sum.Op == token.ADD)
	} else if !code.IsLocal(p.Var) || code.IsBasic(p.Var.Type(), types.IsBoolean) || s.keyed(p.Expr) != 0 || s.Info.Types[value].Value != nil || s.isFresh(code.Ref{Expr: value}, n) {
		s.add(opSet, p, n, s.keyed(p.Expr))
	}
}

// resizes returns opPush or opPop if assigning value to the slice v grows or shrinks it.
func (b *builder) resizes(v *types.Var, value ast.Expr) opKind {
	switch e := ast.Unparen(value).(type) {
	case *ast.SliceExpr:
		if b.Ref(e.X).Var == v {
			return opPop
		}
	case *ast.CallExpr:
		if len(e.Args) < 2 {
			break
		}
		name, first := code.CalledName(e), b.Ref(e.Args[0]).Var == v
		if first && (name == "append" || name == "Insert") {
			return opPush
		}
		if first && name == "Delete" || name == "append" && b.resizes(v, e.Args[0]) == opPop && e.Ellipsis.IsValid() {
			return opPop
		}
	}
	return 0
}
