package model

import (
	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// markLent marks those ops of f that take a token, or a place in a count, for a goroutine which f starts.
func (b *builder) markLent(f *code.Func, ops []op, depth int) {
	if f.Size() > largeCode || !hasKind(ops, opSend, opAcquire, opInc) {
		return
	}
	var inTasks []op
	for _, call := range f.Calls {
		if b.launched[call] {
			inTasks = append(inTasks, b.lift(b.callees(call.Fun), call, depth)...)
		} else if b.hasRole(call, catalog.Launch, catalog.Submit) {
			lib := b.libraryCalls[call]
			inTasks = append(inTasks, b.lift(b.callees(lib.arg(lib.Row.Task)), nil, depth)...)
		}
	}
	for i, take := range ops {
		if take.isAny(opSend, opAcquire, opInc) && b.has(inTasks, take.place, take.kind.opposite()) {
			ops[i].flags |= isLent
		}
	}
}

// isSpent reports whether o is a callee's take for a goroutine of its own, which holds none of its caller's.
func (o op) isSpent() bool { return o.is(isLent) && o.depth > 0 }
