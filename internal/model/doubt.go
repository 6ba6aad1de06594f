package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// A start that a loop reaches only through many conditions, large functions and
// interfaces is far more often a rare change of state than a goroutine for each
// event. Each of those adds doubt, and past mostDoubt the model is silent. Thin
// wrappers add none, however many there are.
const (
	slightDoubt = 1 // a function of some size, an interface, a callback
	realDoubt   = 2 // a condition, a large function
	mostDoubt   = 3

	thinFunc, largeFunc = 500, 1500 // bytes
)

// doubtOf returns what the way from the entry of its function to s adds.
func (b *builder) doubtOf(s *Start) int {
	written := s.leak == nil || s.leak.launches != code.NoSlot
	doubt := b.conditionDoubt(s.Node, written)
	switch size := s.Func.Size(); {
	case written && doubt == 0 && b.isGuarded(s), !written && size > largeFunc:
		doubt += realDoubt
	case !written && (size > thinFunc || b.isOnError(s.Node)), size > largeFunc:
		doubt += slightDoubt
	}
	return doubt + b.dispatchDoubt(s)
}

// isDoubtful reports whether too much lies between the repetition around s and the start itself.
func (b *builder) isDoubtful(s *Start) bool {
	// One condition at the repetition only sorts its events.
	return s.leak != nil && s.leak.doubt+max(0, b.conditionDoubt(s.Node, false)-realDoubt)+b.dispatchDoubt(s) > mostDoubt
}

// conditionDoubt counts the conditions around node. A switch around a call dispatches, and may not count.
func (b *builder) conditionDoubt(node ast.Node, countCases bool) int {
	ifs, cases := b.conditionsAround(node, nil)
	if countCases {
		return (ifs + cases) * realDoubt
	}
	return ifs * realDoubt
}

func (b *builder) dispatchDoubt(s *Start) int {
	call, ok := s.Node.(*ast.CallExpr)
	switch {
	case !ok || s.leak == nil:
	case code.IsAbstract(b.Callee(call)) && len(b.implementations(b.Callee(call))) > 2:
		return realDoubt
	case code.IsAbstract(b.Callee(call)), s.passed && b.libraryCalls[call] == nil:
		return slightDoubt
	}
	return 0
}

// isGuarded reports whether the function of s can return before it for a reason other than an error.
func (b *builder) isGuarded(s *Start) bool {
	const farthest = 50 // statements
	list := s.Func.Body.List
	return slices.ContainsFunc(list[:min(len(list), farthest)], func(stmt ast.Stmt) bool {
		guard, ok := stmt.(*ast.IfStmt)
		return ok && guard.End() < s.Node.Pos() && b.givesUp(guard.Body) && !b.isAboutError(guard.Cond) && !b.isAboutArguments(guard, s.Func)
	})
}

func (b *builder) isAboutError(cond ast.Expr) (found bool) {
	code.InspectOwn(cond, func(n ast.Node) {
		expr, ok := n.(ast.Expr)
		found = found || ok && code.IsError(b.TypeOf(expr))
	})
	return found
}

// isAboutArguments reports whether guard only checks what f was passed.
func (b *builder) isAboutArguments(guard *ast.IfStmt, f *code.Func) bool {
	only := guard.Init == nil
	code.InspectOwn(guard.Cond, func(n ast.Node) {
		if name, ok := n.(*ast.Ident); ok {
			v := b.Ref(name).Var
			only = only && (v == nil || v.IsField() || f.Slot(v) > code.ReceiverSlot)
		}
	})
	return only
}

// isTeardown reports whether s only closes something, which happens once for each thing.
func isTeardown(s *Start) bool {
	stmt, ok := s.Node.(*ast.GoStmt)
	if !ok || s.leak != nil {
		return false
	}
	calls := []*ast.CallExpr{stmt.Call}
	if _, literal := stmt.Call.Fun.(*ast.FuncLit); literal && len(s.task.funcs) == 1 {
		calls = slices.DeleteFunc(slices.Clone(s.task.funcs[0].Calls), func(call *ast.CallExpr) bool {
			return hasWord(code.CalledName(call), append([]string{"lock", "unlock", "done"}, logWords...)...)
		})
	}
	return len(calls) == 1 && hasWord(code.CalledName(calls[0]), "close", "stop", "shutdown", "cancel", "disconnect") && code.CalledName(calls[0]) != "close"
}

// isOnError reports whether node runs only when something has failed.
func (b *builder) isOnError(node ast.Node) bool {
	for parent, child := range b.Ancestors(node) {
		if guard, ok := parent.(*ast.IfStmt); ok && child == guard.Body && b.isAboutError(guard.Cond) && !b.isSuccess(guard.Cond) {
			return true
		}
	}
	return false
}

// isConditional reports whether node is in a branch of its function.
func (b *builder) isConditional(node ast.Node) bool { return b.branchesAround(node, nil) > 0 }

// branchesAround counts the ifs and switches that node is in, up to limit or its function.
func (b *builder) branchesAround(node, limit ast.Node) int {
	ifs, cases := b.conditionsAround(node, limit)
	return ifs + cases
}

func (b *builder) conditionsAround(node, limit ast.Node) (ifs, cases int) {
	for parent, child := range b.Ancestors(node) {
		switch p := parent.(type) {
		case *ast.IfStmt:
			if child == p.Body || child == p.Else {
				ifs++
			}
		case *ast.CaseClause:
			cases++
		}
		if parent == limit {
			break
		}
	}
	return ifs, cases
}
