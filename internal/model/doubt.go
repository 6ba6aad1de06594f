package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// A start that a loop reaches only through many conditions, large functions and
// interfaces is far more often a rare change of state than a goroutine for each
// event. Each of those adds doubt, and past these amounts the model is silent.
// Thin wrappers add none, however many there are.
const (
	mostDoubt        = 2
	mostLastingDoubt = 1
	largeFunc        = 1500 // bytes
)

// doubtOf returns what the way from the entry of its function to s adds.
func (b *builder) doubtOf(s *Start) int {
	doubt := b.conditionDoubt(s.Node, true)
	if s.leak == nil && b.isGuarded(s) || s.leak != nil && s.Func.Body.End()-s.Func.Body.Pos() > largeFunc {
		doubt++
	}
	return doubt + b.dispatchDoubt(s)
}

// isDoubtful reports whether too much lies between the repetition around s and the start itself.
func (b *builder) isDoubtful(s *Start) bool {
	// A switch at the repetition only sorts its events.
	return s.leak != nil && s.leak.doubt+b.conditionDoubt(s.Node, false)+b.dispatchDoubt(s) > mostDoubt
}

func (b *builder) conditionDoubt(node ast.Node, countCases bool) (doubt int) {
	for parent, child := range b.Ancestors(node) {
		switch p := parent.(type) {
		case *ast.IfStmt:
			if child == p.Body || child == p.Else {
				doubt++
			}
			if child == p.Body && countCases && b.isAboutError(p.Cond) && !b.isSuccess(p.Cond) {
				doubt++
			}
		case *ast.CaseClause:
			if countCases {
				doubt++
			}
		}
	}
	return doubt
}

func (b *builder) dispatchDoubt(s *Start) int {
	if call, ok := s.Node.(*ast.CallExpr); ok && s.leak != nil && code.IsAbstract(b.Callee(call)) && len(b.implementations(b.Callee(call))) > 2 {
		return 1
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
	return ok && s.leak == nil && hasWord(code.CalledName(stmt.Call), "close", "stop", "shutdown", "cancel")
}
