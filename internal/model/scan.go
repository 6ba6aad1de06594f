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
	calls []op // those whose callee may have ops of its own
	// The loops that run until something ends them, and the call in hand if it is deferred.
	loops    []ast.Stmt
	deferred ast.Node
}

// scan reads the body of f, once.
func (b *builder) scan(f *code.Func) *scanner {
	s := b.scans[f]
	if s == nil {
		s = &scanner{builder: b}
		b.scans[f] = s
		f.Inspect(s.visit)
	}
	return s
}

func (s *scanner) visit(node ast.Node) {
	switch n := node.(type) {
	case *ast.DeferStmt:
		s.deferred = n.Call
	case *ast.SendStmt:
		s.add(opSend, s.placeOf(n.Chan), n, s.selectFlags(n))
	case *ast.UnaryExpr:
		if n.Op == token.ARROW {
			s.receive(n.X, n, s.selectFlags(n))
		}
	case *ast.RangeStmt:
		if code.IsChan(s.TypeOf(n.X)) {
			s.loops = append(s.loops, n)
			s.receive(n.X, n.X, 0)
		}
	case *ast.IncDecStmt:
		s.count(n.X, n, n.Tok == token.INC)
	case *ast.AssignStmt:
		s.assignment(n)
	case *ast.IfStmt:
		s.condition(n.Cond, n.Body)
	case *ast.ForStmt:
		s.condition(n.Cond, n.Body)
		if n.Post == nil || n.Cond == nil {
			s.loops = append(s.loops, n)
		}
	case *ast.SwitchStmt:
		s.cases(n)
	case *ast.ReturnStmt:
		for _, result := range n.Results {
			if code.IsBasic(s.TypeOf(result), types.IsBoolean) {
				s.condition(result, nil)
			}
		}
	case *ast.CallExpr:
		if !s.launched[n] {
			s.call(n)
		}
	}
}

func (s *scanner) newOp(kind opKind, p place, node ast.Node, flags opFlag) op {
	for len(s.loops) > 0 && s.loops[len(s.loops)-1].End() <= node.Pos() {
		s.loops = s.loops[:len(s.loops)-1]
	}
	if len(s.loops) > 0 {
		flags |= isLooped
	}
	if node == s.deferred {
		flags |= isDeferred
	}
	return op{kind: kind, flags: flags, place: p, node: node}
}

func (s *scanner) add(kind opKind, p place, node ast.Node, flags opFlag) {
	s.ops = append(s.ops, s.newOp(kind, p, node, flags))
}

// selectFlags describes the select, if any, of which node is a case.
func (b *builder) selectFlags(node ast.Node) opFlag {
	for parent, child := range b.Ancestors(node) {
		if clause, ok := parent.(*ast.CommClause); ok && child == clause.Comm {
			return b.choiceFlags(clause)
		} else if child != node {
			break
		}
	}
	return 0
}

// choiceFlags describes the other cases of the select that has clause.
func (b *builder) choiceFlags(clause *ast.CommClause) (flags opFlag) {
	for _, other := range b.Parent(clause).(*ast.BlockStmt).List {
		if other.(*ast.CommClause).Comm == nil {
			flags |= isPolled
		} else if other != clause {
			flags |= isSelected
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
	} else if !code.IsLocal(p.Var) || code.IsBasic(p.Var.Type(), types.IsBoolean) || s.keyed(p.Expr) != 0 || s.Info.Types[value].Value != nil || s.isFresh(code.Ref{Expr: value}, n) || s.isStream(p.Var.Type()) {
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
