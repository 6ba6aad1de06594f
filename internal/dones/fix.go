package dones

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// Fix returns the edit that defers Done once, at the top of the task, or nil.
//
// It keeps behaviour on every path that called Done, because it is offered only
// where all of this holds:
//
//   - The task mentions the group in its Done statements alone, apart from Add
//     and Wait, and calls no function that might call Done for it.
//   - Each of those statements runs whenever it is reached and at most once. It is
//     deferred, or is the last thing that the task does, so Done is still called
//     once and after the same effects.
//   - The task's other defer statements all come first. The new one follows them,
//     so it runs before them, as each old Done did.
//   - The group is a variable, or a chain of fields, that is given its value once,
//     and is not compared with nil, so it can be evaluated early.
//   - No condition excuses a path from its Done, and nothing else calls the task.
//
// The paths that skipped Done now call it, which is the repair. That includes a
// panic: as with any deferred Done, a waiter may then run on for a moment before
// the process ends.
func (d *Debt) Fix() *analysis.SuggestedFix {
	if !d.pkg.Graph(d.Task).Searchable() || d.eachRound() || !d.stable() || !d.onlyLaunched() || len(d.excuses()) > 0 || !d.paysOnce() {
		return nil
	}
	body := d.Task.Body
	opening := 0
	for opening < len(body.List) && isDefer(body.List[opening]) && !d.settles(body.List[opening]) {
		opening++
	}
	after := body.Lbrace
	if opening > 0 {
		after = body.List[opening-1].End()
	}
	at := d.nextAfter(after, body.List[opening].Pos(), true)
	edits := []analysis.TextEdit{{Pos: at, End: at, NewText: []byte("defer " + types.ExprString(d.calls[0]) + "\n")}}
	safe := true
	for _, stmt := range body.List[opening:] {
		code.InspectOwn(stmt, func(n ast.Node) {
			if stmt, ok := n.(ast.Stmt); ok && d.isDone(stmt) {
				safe = safe && (isDefer(stmt) || d.isLast(stmt)) && d.inBlock(stmt)
				edits = append(edits, analysis.TextEdit{Pos: stmt.Pos(), End: d.nextAfter(stmt.End(), d.nextCode(stmt), false)})
			} else if isDefer(n) {
				safe = false
			}
		})
	}
	if !safe || len(edits) != len(d.calls)+1 {
		return nil
	}
	return &analysis.SuggestedFix{Message: "Defer " + types.ExprString(d.calls[0].Fun), TextEdits: edits}
}

// paysOnce reports whether the Done statements alone settle the debt, and no path has two.
func (d *Debt) paysOnce() bool {
	graph := d.pkg.Graph(d.Task)
	other := func(s *flow.Step) bool { return s.Node != nil && !d.isDone(s.Node) && d.settles(s.Node) }
	twice := func(call *ast.CallExpr) bool {
		step := graph.At(call)
		return step == nil || flow.Find(step, func(s *flow.Step) bool { return d.isDone(s.Node) }, flow.Never) != nil
	}
	return flow.Find(graph.Entry, other, flow.Never) == nil && !slices.ContainsFunc(d.calls, twice)
}

func isDefer(node ast.Node) bool {
	_, ok := node.(*ast.DeferStmt)
	return ok
}

func (d *Debt) isDone(node ast.Node) bool {
	call := code.StatementCall(node)
	return call != nil && slices.Contains(d.calls, call)
}

// inBlock reports whether stmt can be deleted: it is no part of a for clause,
// and has no label.
func (d *Debt) inBlock(stmt ast.Stmt) bool {
	switch d.pkg.Parent(stmt).(type) {
	case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
		return true
	}
	return false
}

// isLast reports whether nothing but a return of constants can follow stmt.
func (d *Debt) isLast(stmt ast.Stmt) bool {
	step := d.pkg.Graph(d.Task).At(stmt)
	return step != nil && flow.Find(step, func(s *flow.Step) bool {
		ret := s.Return()
		if ret == nil {
			return s.Node != nil || len(s.Next) != 1 || s.Loop != nil
		}
		return slices.ContainsFunc(ret.Results, func(result ast.Expr) bool {
			value := d.pkg.Info.Types[result]
			v := d.pkg.Ref(result).Var
			_, plain := result.(*ast.Ident)
			return value.Value == nil && !value.IsNil() && (!plain || v == nil || !d.pkg.DeclaredIn(v, d.Task.Node))
		})
	}, flow.Never) == nil
}

// stable reports whether the group's expression has the same value at the top
// of the task as at each Done.
func (d *Debt) stable() bool {
	for expr := d.Group.Expr; ; {
		v := d.pkg.Ref(expr).Var
		if v == nil || d.pkg.DeclaredIn(v, d.Task.Body) || !d.isFixed(v) {
			return false
		}
		switch e := ast.Unparen(expr).(type) {
		case *ast.Ident:
			return true
		case *ast.SelectorExpr:
			expr = e.X
		default:
			return false
		}
	}
}

// isFixed reports whether v is never assigned to again, nor compared with nil.
func (x *Index) isFixed(v *types.Var) bool {
	fixed, known := x.fixed[v]
	if !known {
		fixed = !slices.ContainsFunc(x.pkg.Writes(v), reassigns) && !slices.ContainsFunc(x.pkg.Reads(v), func(read ast.Expr) bool {
			_, compared := x.pkg.Parent(read).(*ast.BinaryExpr)
			return compared
		})
		x.fixed[v] = fixed
	}
	return fixed
}

func reassigns(write code.Write) bool {
	assign, ok := write.Node.(*ast.AssignStmt)
	return ok && assign.Tok != token.DEFINE
}

// onlyLaunched reports whether the task runs by its launch alone, or by go statements.
func (d *Debt) onlyLaunched() bool {
	if d.presumed {
		return false
	}
	if code.Within(d.Task.Node, d.launch) {
		return true
	}
	calls, all := d.pkg.Callers(d.Task)
	return (all || d.Task.Obj != nil && !d.Task.Obj.Exported() && len(d.pkg.Reads(d.Task.Obj)) == 1) &&
		!slices.ContainsFunc(calls, func(call *ast.CallExpr) bool {
			_, launched := d.pkg.Parent(call).(*ast.GoStmt)
			return !launched && !code.Within(call, d.launch)
		})
}
