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
		if here := s.locks.CoverAt(node); here != locks.Bare && !s.locksAlone(in.f) {
			cover = max(cover, here)
		}
		if cover == locks.Locked || s.takesTurn(node, in.f) || s.picksOne(node, in) || s.claimed(node, in) {
			return locks.Locked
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
	return len(b.taken) > 0 && !slices.ContainsFunc(b.taken, func(lock locks.Lock) bool {
		v := lock.Path.Root
		return v == nil || lock.Path.Steps != "" || refers(v.Type()) ||
			!s.pkg.DeclaredIn(v, f.Node) && (s.Loop == nil || !s.pkg.DeclaredIn(v, s.Loop))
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
				picks = picks || s.isAtomicUpdate(n)
			}
			return !picks
		})
	}
	return picks
}

func (x *Index) isAtomicUpdate(call *ast.CallExpr) bool {
	name := code.CalledName(call)
	return name == "CompareAndSwap" || code.PackagePath(x.pkg.Callee(call)) == "sync/atomic" && !strings.HasPrefix(name, "Load")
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
