package races

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/locks"
)

// cover returns the strongest protection that node may have, in its own function
// or in those that call it. A channel's token and a condition that picks one
// goroutine count as a lock.
func (s *search) cover(node ast.Node, in *frame) (cover locks.Cover) {
	for ; in != nil; node, in = in.call, in.caller {
		if s.takesTurn(node, in.f) || s.picksOne(node, in) {
			return locks.Locked
		}
		if here := s.locks.CoverAt(node); here != locks.Bare && !s.locksAlone(in.f) {
			cover = max(cover, here)
		}
	}
	if s.Loop != nil && s.picksOne(s.Launch, nil) {
		return locks.Locked
	}
	return cover
}

// locksAlone reports whether each lock that f takes is made for its goroutine
// alone, and so keeps no other out.
func (s *search) locksAlone(f *code.Func) bool {
	b := s.body(f)
	if b.taken == nil {
		b.taken = s.locks.Taken(f)
	}
	taken := b.taken
	return len(taken) > 0 && !slices.ContainsFunc(taken, func(lock locks.Lock) bool {
		v := lock.Path.Root
		return v == nil || lock.Path.Steps != "" || refers(v.Type()) ||
			!s.pkg.DeclaredIn(v, f.Node) && (s.Loop == nil || !s.pkg.DeclaredIn(v, s.Loop))
	})
}

// A turn is a channel operation, which may take or give a token.
type turn struct {
	node    ast.Node
	channel ast.Expr
	sends   bool // or closes
}

func (x *Index) turnAt(node ast.Node) (turn, bool) {
	switch n := node.(type) {
	case *ast.SendStmt:
		return turn{n, n.Chan, true}, true
	case *ast.UnaryExpr:
		return turn{n, n.X, false}, n.Op == token.ARROW
	case *ast.CallExpr:
		if x.pkg.Builtin(n) == "close" {
			return turn{n, n.Args[0], true}, true
		}
	}
	return turn{}, false
}

// takesTurn reports whether f may hold the only token of a channel at node: it
// uses a channel before node, and one of that type the other way round.
func (s *search) takesTurn(node ast.Node, f *code.Func) bool {
	turns, known := s.turns[f]
	if !known {
		for n := range ast.Preorder(f.Body) {
			if t, ok := s.turnAt(n); ok && len(turns) < mostCalls {
				turns = append(turns, t)
			}
		}
		s.turns[f] = turns
	}
	return slices.ContainsFunc(turns, func(take turn) bool {
		return take.node.Pos() < node.Pos() && slices.ContainsFunc(turns, func(give turn) bool {
			return give.sends != take.sends && s.passes(take, give)
		}) && !s.admitsMany(take.channel)
	})
}

// passes reports whether give may return the token that take got. The same
// channel carries any token; a chain of channels carries only signals.
func (s *search) passes(take, give turn) bool {
	from, to := s.pkg.Ref(take.channel), s.pkg.Ref(give.channel)
	if from.Var != nil && from.Var == to.Var {
		return true
	}
	_, signal := s.pkg.Parent(take.node).(*ast.ExprStmt)
	a, isChan := code.Shape(s.pkg.TypeOf(take.channel)).(*types.Chan)
	b, alsoChan := code.Shape(s.pkg.TypeOf(give.channel)).(*types.Chan)
	return signal && from.Var != nil && isChan && alsoChan && types.Identical(a.Elem(), b.Elem())
}

// admitsMany reports whether channel is made with room for more than one token.
func (s *search) admitsMany(channel ast.Expr) bool {
	origins := s.pkg.Trace(s.pkg.Ref(channel)).Origins
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(origin code.Ref) bool {
		if s.pkg.Builtin(origin.Expr) != "make" || len(origin.Expr.(*ast.CallExpr).Args) < 2 {
			return true
		}
		n, known := s.pkg.Int(origin.Expr.(*ast.CallExpr).Args[1])
		return known && n <= 1
	})
}

// picksOne reports whether a condition around node may hold for one goroutine
// only: it compares the goroutine's own number, or is an atomic operation.
func (s *search) picksOne(node ast.Node, in *frame) (picks bool) {
	for _, guard := range s.pkg.Guards(node) {
		if choice, ok := s.pkg.Parent(guard).(*ast.SwitchStmt); ok && s.numbers(choice.Tag, in) {
			return true
		}
		ast.Inspect(guard, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.BinaryExpr:
				picks = picks || n.Op == token.EQL && (s.numbers(n.X, in) || s.numbers(n.Y, in))
			case *ast.CallExpr:
				name := code.CalledName(n)
				picks = picks || code.PackagePath(s.pkg.Callee(n)) == "sync/atomic" && !strings.HasPrefix(name, "Load") || name == "CompareAndSwap"
			}
			return !picks
		})
	}
	return picks
}

// numbers reports whether expr is a variable of the launching loop, or a copy of one.
func (s *search) numbers(expr ast.Expr, in *frame) bool {
	name, ok := s.pkg.Resolve(expr).(*ast.Ident)
	if !ok || s.Loop == nil {
		return false
	}
	v, ok := s.pkg.Object(name).(*types.Var)
	if !ok {
		return false
	}
	if in != nil && in.call != nil && in.f.Slot(v) != code.NoSlot {
		arg := s.pkg.Arg(in.call, in.f.Slot(v)).Expr
		return arg != nil && s.numbers(arg, in.caller)
	}
	header := false
	if loop, ok := s.Loop.(ast.Stmt); ok {
		code.Lists(loop, func(body []ast.Stmt) { header = len(body) > 0 && v.Pos() < body[0].Pos() })
	}
	return header && s.pkg.DeclaredIn(v, s.Loop) || s.Task.Slot(v) != code.NoSlot
}
