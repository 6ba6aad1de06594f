package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// serves reports whether o is the wait of a service loop.
func serves(o op) bool {
	return o.isAny(opRecv, opWait, opBlock) && o.is(isLooped) && o.depth <= 1
}

// isService reports whether f loops until it is ended, or begins by waiting to be.
func (b *builder) isService(f *code.Func) bool {
	ops := b.ops(f)
	if slices.ContainsFunc(ops, serves) {
		return true
	}
	first := slices.IndexFunc(ops, func(o op) bool {
		return !o.is(isDeferred) && o.isAny(opRecv, opWait, opSend, opBlock, opAcquire, opInvoke, opCall) && (o.kind != opCall || !o.is(isGuessed))
	})
	if first < 0 || !ops[first].isAny(opRecv, opWait) || ops[first].is(isPolled) || ops[first].depth > 1 {
		return false
	}
	// A wait beside a timer or a send is a delay, and one for a token is a queue.
	return !slices.ContainsFunc(ops, func(o op) bool {
		return o.is(isTimer) || o.kind == opSend && (o.is(isSelected) && ops[first].is(isSelected) || b.same(o.place, ops[first].place))
	})
}

// isEndless reports whether f can never return.
func (b *builder) isEndless(f *code.Func) bool {
	if !slices.ContainsFunc(b.scan(f).ops, serves) && !slices.ContainsFunc(b.ops(f), serves) {
		return false
	}
	graph := b.Graph(f)
	// A range over a channel that is never closed, such as a ticker's, has no last round.
	stays := func(s *flow.Step) bool {
		loop, ok := s.Loop.(*ast.RangeStmt)
		return ok && (b.isClock(loop.X) || b.isNeverClosed(loop.X)) && flow.Find(s.Next[0], flow.Outside(loop).Or(flow.Returns), flow.Is(s)) == nil
	}
	return !flow.MayFind(graph.Entry, flow.Returns, stays) && !slices.ContainsFunc(f.Calls, b.NeverReturns)
}

// isNeverClosed reports whether channel is private, made here, and only ever sent on and received from.
func (b *builder) isNeverClosed(channel ast.Expr) bool {
	v := b.Ref(channel).Var
	if v == nil || !code.IsChan(v.Type()) || v.Kind() == types.ResultVar || b.IsBusy(v) {
		return false
	}
	if value := b.Trace(b.Ref(channel)); !b.isMadeHere(value) || len(value.Origins) == 0 || len(value.Vars) > 1 {
		return false
	}
	return !slices.ContainsFunc(b.Reads(v), func(read ast.Expr) bool {
		switch use := b.Parent(read).(type) {
		case *ast.SendStmt:
			return use.Value == read
		case *ast.UnaryExpr:
			return use.Op != token.ARROW
		case *ast.CallExpr:
			return b.Builtin(use) != "len" && b.Builtin(use) != "cap"
		}
		_, ranged := b.Parent(read).(*ast.RangeStmt)
		return !ranged
	})
}

// isObedient reports whether each way out of f waits for a signal.
func (b *builder) isObedient(f *code.Func) bool {
	signals := func(s *flow.Step) bool {
		return slices.ContainsFunc(b.opsAt(f, s), func(o op) bool {
			return o.kind == opRecv && o.depth == 0 && !o.is(isPolled|isTimer) && o.place.root != nil &&
				(b.isToken(o.place) || o.place.Expr != nil && code.IsContext(b.TypeOf(o.place.Expr)))
		})
	}
	return flow.Find(b.Graph(f).Entry, flow.Returns, signals) == nil
}

func (b *builder) onlySends(f *code.Func) bool {
	ops := b.ops(f)
	return slices.ContainsFunc(ops, func(o op) bool { return o.kind == opSend && !o.is(isPolled) }) &&
		!slices.ContainsFunc(ops, func(o op) bool { return !o.isAny(opSend, opDone) && !o.is(isSelected) })
}
