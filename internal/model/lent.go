package model

import (
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// markLent marks those ops of f that take a token, or a place in a count, for a goroutine which f starts.
func (b *builder) markLent(f *code.Func, ops []op, depth int) {
	if f.Size() > largeCode || !hasKind(ops, opSend, opAcquire, opInc) {
		return
	}
	for _, call := range f.Calls {
		var inTask []op
		if b.launched[call] {
			inTask = b.lift(b.callees(call.Fun), call, depth)
		} else if b.hasRole(call, catalog.Launch, catalog.Submit) {
			lib := b.libraryCalls[call]
			inTask = b.lift(b.callees(lib.arg(lib.Row.Task)), nil, depth)
		}
		for i, take := range ops {
			if take.isAny(opSend, opAcquire, opInc) && b.has(inTask, take.place, take.kind.opposite()) && !b.onlyMinds(inTask, take.place) {
				ops[i].flags |= isLent
			}
		}
	}
}

// onlyMinds reports whether a task does no work of its own, but waits to be told to give token back.
func (b *builder) onlyMinds(task []op, token place) bool {
	return !hasKind(task, opBlock, opInvoke) && slices.ContainsFunc(task, func(o op) bool { return o.isAny(opRecv, opWait) && !b.isOn(o, token) })
}

// isSpent reports whether o is a callee's take for a goroutine of its own, which holds none of its caller's.
func (o op) isSpent() bool { return o.is(isLent) && o.depth > 0 }
