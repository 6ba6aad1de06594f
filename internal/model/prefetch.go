package model

import (
	"go/ast"
	"go/constant"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// prefetch finds a loop over messages that a broker holds back until earlier ones are
// acknowledged, and whose goroutines acknowledge them when their work is done.
func (r *round) prefetch() *Limit {
	for _, lib := range r.LibraryCalls {
		if r.loop == nil || lib.Row.Role != catalog.Prefetch || r.meaning(lib) != catalog.Bounded {
			continue
		}
		if slices.ContainsFunc(r.ops, func(o op) bool { return r.isHeldBackBy(o, lib) }) && !r.acknowledgesEarly() {
			return &Limit{Kind: Prefetch, Name: lib.Name(), Size: lib.arg(lib.Row.Limit)}
		}
	}
	return nil
}

// isHeldBackBy reports whether o receives messages to which prefetch applies.
func (b *builder) isHeldBackBy(o op, prefetch *LibraryCall) bool {
	return o.kind == opRecv && slices.ContainsFunc(b.Trace(o.place.Ref).Origins, func(origin code.Ref) bool {
		lib := b.LibraryCall(origin.Expr)
		if lib == nil || lib.Row.Role != catalog.Deliver || !b.same(b.place(lib.Subject), b.place(prefetch.Subject)) {
			return false
		}
		automatic := b.Constant(lib.arg(lib.Row.AutoAck))
		return automatic == nil || !constant.BoolVal(automatic)
	})
}

// acknowledgesEarly reports whether the loop, or a goroutine with work still to do, acknowledges a message that it keeps.
func (r *round) acknowledgesEarly() bool {
	return slices.ContainsFunc(r.LibraryCalls, func(ack *LibraryCall) bool {
		f := r.Enclosing(ack.Call)
		_, deferred := r.Parent(ack.Call).(*ast.DeferStmt)
		if ack.Row.Role != catalog.Ack || deferred {
			return false
		}
		if f == r.start.Func {
			return code.Within(ack.Call, r.loop) && !r.givesUp(&ast.BlockStmt{List: r.Following(ack.Call)})
		}
		return slices.Contains(r.start.task.funcs, f) && slices.ContainsFunc(r.Following(ack.Call), func(stmt ast.Stmt) bool {
			return slices.ContainsFunc(r.opsIn(f, stmt), takesTime)
		})
	})
}
