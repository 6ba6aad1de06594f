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

// A claim is an if statement that turns away every goroutine but the first: its
// condition swaps an atomic, or reads under a lock a flag that is set next.
type claim struct {
	exit *ast.IfStmt
	flag ast.Expr // or, for a field, its owner
}

// claimed reports whether only the goroutine that wins a claim reaches node.
func (s *search) claimed(node ast.Node, in *frame) bool {
	return slices.ContainsFunc(s.claimsOf(in.f), func(c claim) bool {
		return c.exit.End() <= node.Pos() && code.Within(node, s.pkg.Parent(c.exit)) && s.shared(c.flag, in)
	})
}

func (x *Index) claimsOf(f *code.Func) []claim {
	claims, known := x.claims[f]
	if known {
		return claims
	}
	code.EachStatement(f.Body.List, func(stmt ast.Stmt, rest []ast.Stmt) {
		exit, ok := stmt.(*ast.IfStmt)
		if !ok || len(claims) == mostCalls || len(exit.Body.List) == 0 {
			return
		}
		if _, leaves := exit.Body.List[len(exit.Body.List)-1].(*ast.ReturnStmt); leaves {
			if flag := x.flagOf(exit.Cond, rest); flag != nil {
				claims = append(claims, claim{exit, flag})
			}
		}
	})
	x.claims[f] = claims
	return claims
}

// flagOf returns the flag that condition tests and that it, or one of the next
// statements, sets in the same step. It returns nil if there is none.
func (x *Index) flagOf(condition ast.Expr, rest []ast.Stmt) (flag ast.Expr) {
	code.InspectOwn(condition, func(n ast.Node) {
		if call, ok := n.(*ast.CallExpr); ok && strings.Contains(code.CalledName(call), "Swap") && x.isAtomicUpdate(call) {
			if flag = x.pkg.Receiver(call.Fun).Expr; flag == nil && len(call.Args) > 0 {
				flag = call.Args[0]
			}
		}
	})
	const nearby = 4
	for _, stmt := range rest[:min(nearby, len(rest))] {
		set, ok := stmt.(*ast.AssignStmt)
		if !ok || set.Tok != token.ASSIGN || x.pkg.Constant(set.Rhs[0]) == nil {
			continue
		}
		if v := x.pkg.Ref(set.Lhs[0]).Var; v != nil && slices.Contains(x.pkg.Terms(condition), types.Object(v)) &&
			x.locks.CoverAt(condition) == locks.Locked && x.locks.CoverAt(set) == locks.Locked {
			if field, ok := set.Lhs[0].(*ast.SelectorExpr); ok && v.IsField() {
				return field.X
			}
			return set.Lhs[0]
		}
	}
	return flag
}
