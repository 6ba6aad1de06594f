package dones

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// skippedRounds returns the continue statements that pass over the Done for an
// item received from a channel.
func (d *Debt) skippedRounds() (exits []code.Exit) {
	var seen ast.Node
	for _, call := range d.calls {
		block := d.pkg.Parent(d.pkg.Parent(call))
		if block == seen {
			continue
		}
		seen = block
		var round []ast.Stmt
		switch block := block.(type) {
		case *ast.CommClause:
			if receive, ok := block.Comm.(*ast.AssignStmt); ok && len(receive.Lhs) == 1 {
				round = block.Body
			}
		case *ast.BlockStmt:
			if loop, ok := d.pkg.Parent(block).(*ast.RangeStmt); ok && code.IsChan(d.pkg.TypeOf(loop.X)) {
				round = block.List
			}
		}
		code.Jumps(round, func(stmt ast.Stmt) bool {
			nested := false
			code.Lists(stmt, func([]ast.Stmt) { nested = true })
			return !nested && (d.settles(stmt) || d.requeues(stmt) || d.pkg.Dies(stmt))
		}, func(stmt ast.Stmt) bool {
			if branch, ok := stmt.(*ast.BranchStmt); ok && branch.Tok == token.CONTINUE && !slices.ContainsFunc(d.pkg.Guards(stmt), d.testsForNil) {
				exits = append(exits, code.ExitBy(d.Task, stmt))
			}
			return true
		})
	}
	return exits
}

// requeues reports whether stmt passes the round's item on, with its debt.
func (d *Debt) requeues(stmt ast.Stmt) bool {
	var item ast.Expr
	for parent := range d.pkg.Ancestors(stmt) {
		if loop, ok := parent.(*ast.RangeStmt); ok && code.IsChan(d.pkg.TypeOf(loop.X)) {
			item = loop.Key
		} else if clause, ok := parent.(*ast.CommClause); ok {
			if receive, ok := clause.Comm.(*ast.AssignStmt); ok {
				item = receive.Lhs[0]
			}
		}
	}
	v := d.pkg.Ref(item).Var
	return v != nil && d.passesOn(stmt, v)
}
