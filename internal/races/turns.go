package races

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// A turn is a channel operation, which may take or give a token.
type turn struct {
	node    ast.Node // the operation, or the call of a short helper that makes it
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

func (x *Index) turnsOf(f *code.Func) []turn {
	const shortHelper = 3
	turns, known := x.turns[f]
	if known {
		return turns
	}
	for n := range ast.Preorder(f.Body) {
		if len(turns) >= mostCalls {
			break
		}
		if t, ok := x.turnAt(n); ok {
			turns = append(turns, t)
		} else if call, ok := n.(*ast.CallExpr); ok {
			if helper := x.pkg.Called(call); helper != nil && len(helper.Body.List) <= shortHelper {
				helper.Inspect(func(n ast.Node) {
					if t, ok := x.turnAt(n); ok {
						turns = append(turns, turn{call, t.channel, t.sends})
					}
				})
			}
		}
	}
	x.turns[f] = turns
	return turns
}

// takesTurn reports whether f may hold the only token of a channel at node: it
// uses a channel before node, and one of that type the other way round.
func (s *search) takesTurn(node ast.Node, f *code.Func) bool {
	turns := s.turnsOf(f)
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
	signal = signal && !s.isStartingGun(from.Var)
	a, isChan := code.Shape(s.pkg.TypeOf(take.channel)).(*types.Chan)
	b, alsoChan := code.Shape(s.pkg.TypeOf(give.channel)).(*types.Chan)
	return signal && from.Var != nil && isChan && alsoChan && types.Identical(a.Elem(), b.Elem())
}

// isStartingGun reports whether channel is one for the whole crowd, and is closed
// to let all of it go.
func (s *search) isStartingGun(channel *types.Var) bool {
	return code.IsLocal(channel) && s.sharedVariable(channel, nil) && slices.ContainsFunc(s.pkg.Reads(channel), func(read ast.Expr) bool {
		call, ok := s.pkg.Parent(read).(*ast.CallExpr)
		return ok && s.pkg.Builtin(call) == "close"
	})
}

// admitsMany reports whether channel is made with room for more than one token.
func (s *search) admitsMany(channel ast.Expr) bool {
	origins := s.pkg.Trace(s.pkg.Ref(channel)).Origins
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(origin code.Ref) bool {
		call, _ := origin.Expr.(*ast.CallExpr)
		if s.pkg.Builtin(origin.Expr) != "make" || len(call.Args) < 2 {
			return true
		}
		n, known := s.pkg.Int(call.Args[1])
		return known && n <= 1
	})
}
