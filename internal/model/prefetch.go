package model

import (
	"go/ast"
	"go/constant"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// prefetch finds a loop over messages that a broker holds back until earlier ones are
// acknowledged, and that leaves the acknowledging to its goroutines.
func (r *round) prefetch() *Limit {
	i := slices.IndexFunc(r.LibraryCalls, func(lib *LibraryCall) bool {
		return lib.Row.Role == catalog.Prefetch && r.meaning(lib) == catalog.Bounded
	})
	if i < 0 || r.loop == nil {
		return nil
	}
	acknowledges := slices.ContainsFunc(r.start.Func.Calls, func(call *ast.CallExpr) bool {
		guard, _ := r.Parent(r.Parent(r.Parent(call))).(*ast.IfStmt)
		return code.Within(call, r.loop) && r.hasRole(call, catalog.Ack) && (guard == nil || !r.givesUp(guard.Body))
	})
	if acknowledges || !slices.ContainsFunc(r.ops, r.awaitsAcknowledgement) {
		return nil
	}
	lib := r.LibraryCalls[i]
	return &Limit{Kind: Prefetch, Name: lib.Name(), Size: lib.arg(lib.Row.Limit)}
}

// awaitsAcknowledgement reports whether o receives a message that the program has to acknowledge.
func (b *builder) awaitsAcknowledgement(o op) bool {
	return o.kind == opRecv && slices.ContainsFunc(b.Trace(o.place.Ref).Origins, func(origin code.Ref) bool {
		lib := b.LibraryCall(origin.Expr)
		if lib == nil || lib.Row.Role != catalog.Deliver {
			return false
		}
		automatic := b.Constant(lib.arg(lib.Row.AutoAck))
		return automatic == nil || !constant.BoolVal(automatic)
	})
}
