package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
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
		t = b.newTask(b.unwrapped(lib.arg(lib.Row.Task)))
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
			body := b.bodyOf(c.fn)
			effects, t.endless = body.effects, len(callees) == 1 && body.endless
			t.lasting = t.lasting || t.endless || body.serves
			t.parks, t.obedient = body.parks, len(callees) == 1 && body.obedient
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

// A taskBody is what a function does as a goroutine, whoever starts it.
type taskBody struct {
	effects                          []effect
	endless, serves, parks, obedient bool
	exits                            bool   // it always ends the process
	command                          string // the verb of a command that it always runs
}

func (b *builder) bodyOf(f *code.Func) *taskBody {
	body := b.taskBodies[f]
	if body == nil {
		body = &taskBody{
			effects: b.outward(f, b.timed(f)), endless: b.isEndless(f), serves: b.isService(f), parks: b.onlySends(f), command: b.commandOf(f),
			exits: slices.ContainsFunc(f.Calls, func(call *ast.CallExpr) bool { return b.exits(call) && !b.isConditional(call) }),
		}
		body.obedient = (body.endless || body.serves) && b.isObedient(f)
		b.taskBodies[f] = body
	}
	return body
}

// unwrapped returns the call that a literal only wraps, as a go statement would write it, or else function.
func (b *builder) unwrapped(function ast.Expr) (ast.Expr, *ast.CallExpr) {
	if f := b.FuncAt(function); f != nil && len(f.Calls) > 0 && len(f.Body.List) <= 2 {
		_, isPlain := f.Body.List[0].(*ast.ExprStmt)
		ret, _ := f.Body.List[len(f.Body.List)-1].(*ast.ReturnStmt)
		ends := len(f.Body.List) == 1 || ret != nil && len(ret.Results) == 1 && b.Info.Types[ret.Results[0]].IsNil()
		if call := code.StatementCall(f.Body.List[0]); isPlain && call != nil && ends {
			return call.Fun, call
		}
	}
	return function, nil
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
	return slices.ContainsFunc(t.ops, func(o op) bool { return o.is(isNudge) }) && !slices.ContainsFunc(t.ops, takesTime)
}

// takesTime reports whether o may wait, or do work that is out of sight.
func takesTime(o op) bool {
	return o.isAny(opBlock, opWait, opPace, opInvoke) || o.isAny(opSend, opRecv) && !o.is(isPolled) || o.isAny(opCall, opAcquire) && !o.is(isGuessed)
}
