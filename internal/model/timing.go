package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// timed returns the ops of f, with tokens and signals that come before its end marked.
func (b *builder) timed(f *code.Func) []op {
	ops := slices.Clone(b.ops(f))
	const mostMarks = 64
	marks := 0
	for i, o := range ops {
		if o.is(isDeferred) || !o.isAny(opSend, opRecv, opClose, opDone, opRelease, opUnlock, opDec) || o.kind == opUnlock && b.isBalanced(o, ops) {
			continue
		}
		if marks++; marks > mostMarks {
			break
		}
		ops[i].flags |= b.timing(f, o)
	}
	return ops
}

func (b *builder) timing(f *code.Func, o op) (flags opFlag) {
	step := b.Graph(f).At(o.node)
	if step == nil {
		return 0
	}
	if o.kind == opSend && len(b.loopsAround(o.node)) > 0 && flow.Find(step, flow.Is(step), flow.Never) != nil {
		if o.depth == 0 && !o.is(isSelected|isPolled) && b.isUnbuffered(o.place) {
			return isStreamed | isHandOff
		}
		return isStreamed
	}
	does := func(test func(op) bool) flow.Test {
		return func(s *flow.Step) bool {
			return slices.ContainsFunc(b.opsAt(f, s), func(other op) bool { return !other.is(isDeferred) && test(other) })
		}
	}
	isWork := func(other op) bool { return other.isAny(opCall, opInvoke) || b.isSlow(other) }
	after := func(test func(op) bool) bool { return flow.Find(step, does(test), flow.Never) != nil }
	if !after(isWork) {
		return 0
	}
	if o.depth == 0 && !does(isWork)(step) && flow.FindBefore(step, does(isWork), flow.Never) == nil {
		return isEarly | isReady
	}
	if after(func(other op) bool {
		return isWork(other) && !other.is(isGuessed) && (other.kind != opInvoke || hasArgs(other.node))
	}) {
		flags |= isEarly
	}
	if after(func(other op) bool {
		return b.isSlow(other) && (other.is(isLooped) || other.isAny(opRecv, opWait) || b.isRemote(other))
	}) {
		flags |= isReady
	}
	return flags
}

// isRemote reports whether o is, beyond doubt, a round trip to another process.
func (b *builder) isRemote(o op) bool {
	call, ok := o.node.(*ast.CallExpr)
	if !ok || o.kind != opBlock {
		return false
	}
	fn := b.Callee(call)
	return slices.Contains([]string{"net", "net/http", "net/smtp", "database/sql"}, code.PackagePath(fn)) && b.mayFail(call) &&
		hasWord(firstWord(fn.Name()), "dial", "do", "get", "post", "head", "send", "exec", "query")
}

func hasArgs(node ast.Node) bool {
	call, ok := node.(*ast.CallExpr)
	return ok && len(call.Args) > 0
}

// isSlow reports whether o can keep a goroutine for long.
func (b *builder) isSlow(o op) bool {
	switch o.kind {
	case opBlock, opWait, opPace:
		return true
	case opAcquire:
		return !o.is(isGuessed | isTry)
	case opSend:
		return !o.is(isPolled) && o.depth > 0
	case opRecv:
		return !o.is(isPolled) && (o.is(isLooped|isSelected|isTimer) || b.isUnbuffered(o.place))
	}
	return false
}

// isUnbuffered reports whether p is known to be a channel with no capacity.
func (b *builder) isUnbuffered(p place) bool {
	origins := b.Trace(p.Ref).Origins
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(origin code.Ref) bool {
		return b.Builtin(origin.Expr) != "make" || len(origin.Expr.(*ast.CallExpr).Args) > 1
	})
}
