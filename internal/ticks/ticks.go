// Package ticks recognises hand-written periodic tasks.
package ticks

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// Work returns the statements that f runs on each tick: of a ticker that it
// receives from in a loop, or of an endless loop that sleeps in each round.
func Work(p *code.Package, f *code.Func) (work []ast.Stmt) {
	code.EachStatement(f.Body.List, func(stmt ast.Stmt, _ []ast.Stmt) {
		switch s := stmt.(type) {
		case *ast.RangeStmt:
			if isTicker(p, s.X) {
				work = append(work, s.Body)
			}
		case *ast.ForStmt:
			if s.Cond == nil && slices.ContainsFunc(s.Body.List, func(stmt ast.Stmt) bool { return waitsForTick(p, stmt) }) {
				work = append(work, s.Body)
			}
		case *ast.CommClause:
			if loop := p.LoopAround(s); loop != nil && waitsForTick(p, s.Comm) {
				work = append(work, s)
				work = append(work, p.Following(p.Parent(p.Parent(s)))...)
			}
		}
	})
	return work
}

func waitsForTick(p *code.Package, stmt ast.Stmt) bool {
	var expr ast.Expr
	switch s := stmt.(type) {
	case *ast.ExprStmt:
		expr = s.X
	case *ast.AssignStmt:
		expr = s.Rhs[0]
	}
	if receive, ok := expr.(*ast.UnaryExpr); ok && receive.Op == token.ARROW {
		return isTicker(p, receive.X)
	}
	return callsTime(p, expr, "Sleep")
}

func isTicker(p *code.Package, channel ast.Expr) bool {
	channel = p.Resolve(channel)
	if field, ok := channel.(*ast.SelectorExpr); ok {
		return code.IsNamed(p.TypeOf(field.X), "time", "Ticker")
	}
	return callsTime(p, channel, "Tick")
}

func callsTime(p *code.Package, expr ast.Expr, name string) bool {
	call, ok := expr.(*ast.CallExpr)
	return ok && code.CalledName(call) == name && code.PackagePath(p.Callee(call)) == "time"
}
