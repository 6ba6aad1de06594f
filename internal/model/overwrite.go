package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// overwritten returns the event for which a method stores the pool that made yields in a
// field of its receiver, with no look at the one that was there. holder first has it.
func (b *builder) overwritten(made ast.Expr, holder *types.Var) (Repetition, bool) {
	f := b.Enclosing(made)
	field := b.storedIn(made, holder, f)
	if field == nil || slices.ContainsFunc(b.Reads(field), func(read ast.Expr) bool { return code.Within(read, f.Body) }) || b.mayStop(f, f.Body, field) {
		return Repetition{}, false
	}
	calls, _ := b.Callers(f)
	for _, call := range calls {
		loop, caller := b.LoopAround(call), b.Enclosing(call)
		if owner := b.Root(b.Receiver(call.Fun).Expr); loop == nil || owner == nil || b.DeclaredIn(owner, loop) || b.mayStop(caller, loop, field) {
			continue
		}
		if r := b.repetition(loop, call); r.Frequency == PerEvent && b.comesRound(call, loop) && b.doubtOn(made, f.Node)+b.doubtOn(call, loop) == 0 {
			return r, true
		}
	}
	return Repetition{}, false
}

// checkOverwritten does the same for the hand-written workers that s, a call, returns.
func (b *builder) checkOverwritten(s *Start) {
	made, ok := s.Node.(*ast.CallExpr)
	if !ok || s.leak == nil || !slices.Contains(s.leak.slots, code.ResultSlot) || b.Holder(made, 0) == nil {
		return
	}
	if slices.ContainsFunc(s.task.owners, func(v *types.Var) bool { return code.IsContext(v.Type()) || code.IsChan(v.Type()) }) {
		return // the caller can end them in another way
	}
	if r, found := b.overwritten(made, b.Holder(made, 0)); found {
		b.PoolLeaks = append(b.PoolLeaks, PoolLeak{Node: made, Name: b.Holder(made, 0).Name(), Repeat: r})
	}
}

// storedIn returns the field of the receiver of f that is assigned made, or its holder, or nil.
func (b *builder) storedIn(made ast.Expr, holder *types.Var, f *code.Func) *types.Var {
	values := []ast.Expr{made}
	if code.IsLocal(holder) {
		values = b.Reads(holder)
	}
	for _, value := range values {
		if set, ok := b.Parent(value).(*ast.AssignStmt); ok && f.Sig.Recv() != nil && b.Root(set.Lhs[0]) == f.Sig.Recv() {
			if field, ok := set.Lhs[0].(*ast.SelectorExpr); ok {
				return b.Ref(field).Var
			}
		}
	}
	return nil
}

func (b *builder) mayStop(f *code.Func, scope ast.Node, holder *types.Var) bool {
	return slices.ContainsFunc(b.opsIn(f, scope), func(o op) bool { return b.stops(o, holder) })
}
