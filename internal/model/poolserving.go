package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// servingWith returns where f, which no event repeats, goes on to serve with the
// pool: in a goroutine that lasts, or in its last statement. The pool then lives
// as long as the program does.
func (b *builder) servingWith(f *code.Func, holder *types.Var) (ops []op) {
	for _, read := range b.Reads(holder) {
		if s := b.starts[b.Parent(b.Parent(read))]; s != nil && s.Lib == nil && s.task.lasting {
			ops = append(ops, op{node: read})
		}
	}
	last := f.Body.List[len(f.Body.List)-1]
	for _, call := range code.From(f.Calls, last.Pos(), func(call *ast.CallExpr) ast.Node { return call }) {
		if callee := b.Called(call); callee != nil && b.Parent(call) == last && b.servesUntilCancelled(callee) {
			ops = append(ops, op{node: call})
		}
	}
	if ops != nil && b.mayRunPerEvent(f) {
		return nil
	}
	return ops
}

// servesUntilCancelled reports whether f ends in an endless loop that only the end of a context leaves.
func (b *builder) servesUntilCancelled(f *code.Func) bool {
	if len(f.Body.List) == 0 {
		return false
	}
	loop, ok := f.Body.List[len(f.Body.List)-1].(*ast.ForStmt)
	if !ok || loop.Cond != nil {
		return false
	}
	never := func(ast.Stmt) bool { return false }
	serves := true
	code.Jumps(loop.Body.List, never, func(exit ast.Stmt) bool {
		branch, ok := exit.(*ast.BranchStmt)
		serves = ok && branch.Tok == token.CONTINUE || b.isOnCancel(exit)
		return serves
	})
	return serves
}

// mayRunPerEvent reports whether f has the form of a handler, or is called by one or for each event of a loop.
func (b *builder) mayRunPerEvent(f *code.Func) bool {
	calls, _ := b.Callers(f)
	return b.mayHandle(f) || slices.ContainsFunc(calls, func(call *ast.CallExpr) bool {
		perEvent := func(loop ast.Stmt) bool { return b.repetition(loop, call).Frequency == PerEvent }
		return slices.ContainsFunc(b.loopsAround(call), perEvent) || b.Enclosing(call) != nil && b.mayHandle(b.Enclosing(call))
	})
}

// mayHandle reports whether f is a request handler, takes a connection, or is a literal that anything may call.
func (b *builder) mayHandle(f *code.Func) bool {
	for param := range f.Sig.Params().Variables() {
		if b.isStream(param.Type()) {
			return true
		}
	}
	_, handles := b.handles(f)
	return handles || f.Obj == nil
}
