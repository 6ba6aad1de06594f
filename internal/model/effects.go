package model

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// Tokens and signals hide behind a few helpers at most. These bounds keep the
// cost of a start independent of the size of the program behind it.
const (
	deepestOp    = 3  // calls between a function and an op that it is credited with
	deepestState = 2  // the same for flags and counters, which are everywhere
	mostEffects  = 48 // ops that one call is credited with
)

// An effect is an op as a caller sees it: on what it passed in, or on shared state.
type effect struct {
	op
	slot, rootSlot int // of the place and of its root, or code.NoSlot
}

type funcAtDepth struct {
	fn    *code.Func
	depth int
}

// ops returns what f does, with the ops of its callees, in source order.
func (b *builder) ops(f *code.Func) []op { return b.opsTo(f, deepestOp) }

func (b *builder) opsTo(f *code.Func, depth int) []op {
	key := funcAtDepth{f, depth}
	ops, ok := b.opLists[key]
	if ok {
		return ops
	}
	scanned := b.scan(f)
	ops = slices.Clone(scanned.ops)
	for _, call := range scanned.calls {
		ops = append(ops, b.callOps(f, call, depth)...)
	}
	slices.SortStableFunc(ops, func(x, y op) int { return cmp.Compare(x.node.Pos(), y.node.Pos()) })
	if f.Size() <= thinCode && !slices.ContainsFunc(ops, takesTime) {
		for i, o := range ops {
			if o.kind == opSend && o.depth == 0 {
				ops[i].flags |= isNudge
			}
		}
	}
	b.markLent(f, ops, depth)
	b.opLists[key] = ops
	return ops
}

// callOps returns the ops that a call in f stands for.
func (b *builder) callOps(f *code.Func, at op, depth int) (ops []op) {
	call := at.node.(*ast.CallExpr)
	function := call.Fun
	if lib := b.libraryCalls[call]; lib != nil {
		function, call = lib.arg(lib.Row.Task), nil
	}
	if ref := b.Ref(function); isParam(ref.Var) {
		at.kind, at.place = opInvoke, b.place(ref)
		return []op{at}
	}
	callees := b.callees(function)
	if len(callees) == 0 && call != nil {
		return b.unseenOps(at)
	}
	callees = slices.DeleteFunc(callees, func(c callee) bool { return !isHelper(c.fn, f) })
	for _, o := range b.lift(callees, call, depth) {
		if o.depth < deepestState || !o.isState() {
			o.node, o.depth = at.node, o.depth+1
			o.flags = o.flags&^isDeferred | at.flags
			ops = append(ops, o)
		}
	}
	if len(ops) == 0 && (call == nil || !onlyLogs(call) && !b.onlyReportsPanic(call)) {
		return []op{at}
	}
	return ops
}

// onlyReportsPanic reports whether call is of a literal that recovers, logs and does no more.
func (b *builder) onlyReportsPanic(call *ast.CallExpr) bool {
	f := b.FuncAt(call.Fun)
	return f != nil && len(f.Calls) > 0 && b.Builtin(f.Calls[0]) == "recover" && !slices.ContainsFunc(f.Calls[1:], func(inner *ast.CallExpr) bool {
		return !onlyLogs(inner) && !isStandard(b.Callee(inner))
	})
}

// isHelper reports whether callee is worth reading for what it does on behalf of caller.
// Where both are long, each has its own business. One known by a summary costs nothing to read.
func isHelper(callee, caller *code.Func) bool {
	return callee == nil || callee.Obj == nil || min(callee.Size(), caller.Size()) <= thinCode || max(callee.Size(), caller.Size()) <= largeCode
}

func isParam(v *types.Var) bool { return v != nil && v.Kind() == types.ParamVar }

// lift returns the effects of callees in the terms of call, with those of the
// functions that it passes and they invoke.
func (b *builder) lift(callees []callee, call *ast.CallExpr, depth int) (ops []op) {
	if depth == 0 {
		return nil
	}
	for _, c := range callees {
		for _, e := range b.effects(c, depth-1) {
			o := b.bind(e, c, call)
			if o.kind != opInvoke || isParam(o.place.Var) {
				ops = append(ops, o)
				continue
			}
			for _, passed := range b.lift(b.callees(o.place.Expr), nil, depth-1) {
				passed.flags |= o.flags &^ isLooped
				ops = append(ops, passed)
			}
		}
	}
	return ops
}

// bind puts an effect of c in the terms of call, which is nil where the
// arguments are not in sight.
func (b *builder) bind(e effect, c callee, call *ast.CallExpr) op {
	o := e.op
	if arg := b.argument(c, call, e.slot); !arg.IsZero() {
		o.place = b.place(arg)
	} else if arg := b.argument(c, call, e.rootSlot); !arg.IsZero() {
		o.place.root = b.Root(arg.Expr)
		if o.place.Expr == nil {
			o.place.Expr = arg.Expr
		}
	}
	return o
}

func (b *builder) argument(c callee, call *ast.CallExpr, slot int) code.Ref {
	switch {
	case slot == code.ReceiverSlot && !c.receiver.IsZero():
		return c.receiver
	case slot == code.NoSlot || call == nil:
		return code.Ref{}
	}
	return b.Arg(call, slot)
}

// effects returns the ops of c that its callers can feel.
func (b *builder) effects(c callee, depth int) []effect {
	if c.fn == nil {
		return c.summary.effects()
	}
	// A large function is read only as a direct callee, and its callees not at all.
	if c.fn.Obj != nil && c.fn.Size() > largeCode {
		if depth < deepestOp-1 {
			return nil
		}
		depth = 0
	}
	key := funcAtDepth{c.fn, depth}
	effects, ok := b.effectLists[key]
	if !ok {
		effects = b.outward(c.fn, b.opsTo(c.fn, depth))
		effects = slices.DeleteFunc(effects, func(e effect) bool { return e.kind == opCall })
		b.effectLists[key] = effects
	}
	return effects
}

// outward drops repeats from the ops of f, and those on its private variables.
func (b *builder) outward(f *code.Func, ops []op) (effects []effect) {
	type identity struct {
		kind  opKind
		flags opFlag
		v     *types.Var
		key   string
	}
	seen := map[identity]bool{}
	for _, o := range slices.SortedStableFunc(slices.Values(ops), func(x, y op) int { return cmp.Compare(x.rank(), y.rank()) }) {
		if len(effects) == mostEffects {
			break
		}
		if !b.outlives(&o, f) {
			continue
		}
		if o.is(isSelected | isPolled) {
			o.flags |= isTry
		}
		if id := (identity{o.kind, o.flags, o.place.Var, o.place.key}); !seen[id] {
			seen[id] = true
			if b.isBalanced(o, ops) {
				o.flags |= isPaired
			}
			effects = append(effects, effect{o, f.Slot(o.place.Var), f.Slot(o.place.root)})
		}
	}
	return effects
}

// outlives reports whether o matters outside f, and names its place as the outside does.
func (b *builder) outlives(o *op, f *code.Func) bool {
	v := o.place.Var
	if !code.IsLocal(v) || !b.DeclaredIn(v, f.Node) || f.Slot(v) != code.NoSlot && !isCopied(v) {
		return true
	}
	if definition, ok := b.Definition(v); ok && definition.Var != nil && !isCopied(v) {
		o.place = b.place(definition)
		return b.outlives(o, f)
	}
	if o.isAny(opRecv, opWait) && !o.is(isPolled) {
		o.kind, o.place = opBlock, place{}
		return true
	}
	return false
}

// isBalanced reports whether o is half of a take and give that leave its function even.
func (b *builder) isBalanced(o op, ops []op) bool {
	switch o.kind {
	case opLock:
		return b.has(ops, o.place, opUnlock)
	case opUnlock:
		return b.has(ops, o.place, opLock)
	case opSend, opRecv, opAcquire, opInc:
		return slices.ContainsFunc(ops, func(give op) bool {
			return give.kind == o.kind.opposite() && b.isOn(give, o.place) &&
				(give.is(isDeferred) || o.kind != opRecv && give.node.Pos() > o.node.Pos() && b.branchesAround(give.node, nil) <= b.branchesAround(o.node, nil) && !give.is(isSelected|isPolled))
		})
	}
	return false
}

// opsIn returns those of the ops of f that lie in node.
func (b *builder) opsIn(f *code.Func, node ast.Node) []op {
	ops := b.ops(f)
	byPos := func(o op, pos int) int { return cmp.Compare(int(o.node.Pos()), pos) }
	first, _ := slices.BinarySearchFunc(ops, int(node.Pos()), byPos)
	end, _ := slices.BinarySearchFunc(ops, int(node.End()), byPos)
	return ops[first:end]
}

// opsNear returns the ops of scope, or in a huge scope those nearest to node.
func (b *builder) opsNear(f *code.Func, scope, node ast.Node) []op {
	const huge, reach = 1000, 50
	ops := b.opsIn(f, scope)
	if len(ops) < huge {
		return ops
	}
	at, _ := slices.BinarySearchFunc(ops, int(node.Pos()), func(o op, pos int) int { return cmp.Compare(int(o.node.Pos()), pos) })
	return ops[max(0, at-reach):min(len(ops), at+reach)]
}

// opsAt returns the ops of one step of f.
func (b *builder) opsAt(f *code.Func, step *flow.Step) []op {
	if step.Node == nil {
		return nil
	}
	return b.opsIn(f, step.Node)
}
