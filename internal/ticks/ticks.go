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

// waitsForTick reports whether stmt is a simple statement that sleeps, or receives from a ticker.
func waitsForTick(p *code.Package, stmt ast.Stmt) (waits bool) {
	switch stmt.(type) {
	case *ast.ExprStmt, *ast.AssignStmt:
		code.InspectOwn(stmt, func(n ast.Node) {
			receive, ok := n.(*ast.UnaryExpr)
			waits = waits || ok && receive.Op == token.ARROW && isTicker(p, receive.X)
		})
		return waits || callsTime(p, code.StatementCall(stmt), "Sleep")
	}
	return false
}

func isTicker(p *code.Package, channel ast.Expr) bool {
	channel = p.Resolve(channel)
	if field, ok := channel.(*ast.SelectorExpr); ok {
		return code.IsNamed(p.TypeOf(field.X), "time", "Ticker")
	}
	call, _ := channel.(*ast.CallExpr)
	return callsTime(p, call, "Tick")
}

func callsTime(p *code.Package, call *ast.CallExpr, name string) bool {
	return call != nil && code.CalledName(call) == name && code.PackagePath(p.Callee(call)) == "time"
}
