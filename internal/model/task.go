package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// A task is what a started goroutine does, in the terms of the code that starts it.
type task struct {
	funcs []*code.Func // its bodies in this package
	ops   []op
	// A lasting task is a service loop or a watcher: it runs until something
	// ends it. An endless one has no way out at all.
	lasting, endless bool
	obedient         bool // it ends only when a channel or a context says so
	dynamic          bool // its function is known only as a possibility
	parks            bool // all that it does is send
	// owners are the variables through which it can be ended.
	owners []*types.Var
	// channels are the starter's variables that it is given to talk through.
	channels []*types.Var
}

// newTask describes a goroutine that runs function. call has its arguments, if they are in sight.
func (b *builder) newTask(function ast.Expr, call *ast.CallExpr) *task {
	t := &task{}
	if function == nil {
		return t
	}
	if p := b.placeOf(function); isParam(p.Var) {
		t.ops = []op{{kind: opInvoke, place: p, node: function}}
		if call != nil {
			t.owners = b.ownersOf(t, call)
		}
		return t
	}
	if lib := b.libraryCalls[call]; lib != nil && lib.runsTaskInline() {
		t = b.newTask(lib.arg(lib.Row.Task), nil)
		if lib.Row.Role == catalog.Label {
			t.ops = append(t.ops, op{kind: opLabel, node: call})
		}
		return t
	}
	callees := b.callees(function)
	if t.dynamic = !b.isStatic(function); len(callees) == 0 {
		t.ops = b.unseenTask(function, call)
	}
	for _, c := range callees {
		var effects []effect
		if c.fn != nil {
			t.funcs = append(t.funcs, c.fn)
			effects = b.outward(c.fn, b.timed(c.fn))
			t.endless = len(callees) == 1 && b.isEndless(c.fn)
			t.lasting = t.lasting || t.endless || b.isService(c.fn)
			t.parks, t.obedient = b.onlySends(c.fn), len(callees) == 1 && t.lasting && b.isObedient(c.fn)
		} else {
			effects = c.summary.effects()
		}
		for _, e := range effects {
			b.absorb(t, b.bind(e, c, call))
		}
	}
	if len(t.funcs) == 0 {
		t.lasting = slices.ContainsFunc(t.ops, serves) || hasWord(code.LastName(function), serviceWords...)
	}
	var written ast.Node = function
	if call != nil {
		written = call
	}
	t.owners = append(t.owners, b.ownersOf(t, written)...)
	return t
}

func (b *builder) unseenTask(function ast.Expr, call *ast.CallExpr) []op {
	if call == nil || b.Builtin(call) != "" {
		return nil
	}
	if b.libraryCalls[call] != nil {
		return []op{{kind: opBlock, node: function, flags: b.libraryCalls[call].loops()}}
	}
	return b.unseenOps(op{node: call})
}

// absorb adds o to t, or if o invokes a function that is now in sight, that function.
func (b *builder) absorb(t *task, o op) {
	if o.kind != opInvoke || isParam(o.place.Var) || o.place.Expr == nil || b.absorbing > deepestOp {
		t.ops = append(t.ops, o)
		return
	}
	b.absorbing++
	inner := b.newTask(o.place.Expr, nil)
	b.absorbing--
	for _, passed := range inner.ops {
		passed.flags |= o.flags & (isEarly | isReady | isDeferred)
		t.ops = append(t.ops, passed)
	}
	t.funcs = append(t.funcs, inner.funcs...)
	t.owners, t.channels = append(t.owners, inner.owners...), append(t.channels, inner.channels...)
	t.dynamic = t.dynamic || inner.dynamic
	t.lasting, t.endless = t.lasting || inner.lasting, t.endless || inner.endless
}

// launches returns the parameter that t merely runs, or nil.
func (t *task) launches() *types.Var {
	if i := slices.IndexFunc(t.ops, func(o op) bool { return o.kind == opInvoke && !o.is(isDeferred) }); i >= 0 {
		return t.ops[i].place.Var
	}
	return nil
}

// isInstant reports whether all that t does is offer a value, without waiting.
func (t *task) isInstant() bool {
	return len(t.ops) > 0 && !slices.ContainsFunc(t.ops, func(o op) bool { return o.kind != opSend || !o.is(isPolled) }) && len(t.funcs) == 1 && len(t.funcs[0].Calls) == 0
}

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
	// A ticker's channel is never closed, so a range over it has no last round.
	ticks := func(s *flow.Step) bool {
		loop, ok := s.Loop.(*ast.RangeStmt)
		return ok && b.isClock(loop.X) && flow.Find(s.Next[0], flow.Outside(loop).Or(flow.Returns), flow.Is(s)) == nil
	}
	return !flow.MayFind(graph.Entry, flow.Returns, ticks) && !slices.ContainsFunc(f.Calls, b.NeverReturns)
}

// isObedient reports whether each way out of f is a select case that waits for a signal.
func (b *builder) isObedient(f *code.Func) bool {
	signals := func(s *flow.Step) bool {
		return slices.ContainsFunc(b.opsAt(f, s), func(o op) bool {
			return o.kind == opRecv && o.depth == 0 && o.is(isSelected) && o.is(isLooped) && !o.is(isTimer) && o.place.root != nil &&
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
