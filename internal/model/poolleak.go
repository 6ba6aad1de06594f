package model

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A PoolLeak is a pool whose workers stay when nothing can reach it any more.
type PoolLeak struct {
	Node ast.Node // where it is made
	Name string
	// Exit is a return that skips the stop, or nil if there is no stop at all.
	Exit    ast.Node
	Repeat  Repetition // what makes it anew, for one that is stored or replaced
	Endless bool       // its workers have no way out
	Pool    *Pool      // nil for a hand-written one, or one that another function makes
}

func (b *builder) findPoolLeaks() {
	for _, pool := range b.Pools {
		if pool.Row.Role == catalog.NewPool && pool.Row.Is(catalog.NeedsStop) && pool.Func != nil && !pool.ends {
			made, _ := pool.Node.(ast.Expr)
			b.checkStopped(b.endOfChain(made), pool.holder, pool, 0)
		}
	}
	b.eachImportedUse(func(f *FuncSummary) bool { return f.Pool }, func(_ *FuncSummary, invocations []invocation) {
		for _, inv := range invocations {
			if inv.direct {
				b.checkStopped(inv.call, b.Holder(inv.call, 0), nil, 1)
			}
		}
	})
}

// checkStopped follows the pool that made yields, and holder holds, to whoever has to stop it.
func (b *builder) checkStopped(made ast.Expr, holder *types.Var, pool *Pool, depth int) {
	const farthestCaller = 3
	f := b.Enclosing(made)
	if f == nil || f.RunsOnce() && b.LoopAround(made) == nil || depth > farthestCaller || b.isVouchedFor(made) ||
		code.IsLocal(holder) && !b.DeclaredIn(holder, f.Node) || b.isStoppedAside(f, holder) {
		return
	}
	leak, fate := PoolLeak{Node: made, Name: code.Text(made)}, b.FateOfValue(made, b.keepsNothing)
	if holder != nil {
		leak.Name = holder.Name()
	}
	if code.IsLocal(holder) {
		fate = b.FateOf(holder, b.keepsNothing)
	}
	if depth == 0 {
		leak.Node, leak.Pool = pool.Node, pool
	}
	found := false
	if code.IsLocal(holder) || holder == nil && fate == code.Dropped {
		leak.Exit, found = b.unstopped(made, holder, pool, fate)
	}
	if fate == code.Kept && depth == 0 && holder != nil && !found && !b.isEverStopped(pool) {
		leak.Repeat, found = b.remade(made, f)
	}
	if fate == code.Dropped && !found && code.IsLocal(holder) {
		leak.Repeat, found = b.replaced(made, holder)
	}
	if found && (leak.Exit == nil || !b.endsProgram(f)) {
		b.PoolLeaks = append(b.PoolLeaks, leak)
	}
	if fate == code.Returned {
		b.returnsPool[f] = true
		calls, _ := b.Callers(f)
		for _, call := range calls {
			b.checkStopped(call, b.Holder(call, 0), pool, depth+1)
		}
	}
}

// endsProgram reports whether f is called just once, by main or init, so that its early return is the program's.
func (b *builder) endsProgram(f *code.Func) bool {
	calls, all := b.Callers(f)
	return all && len(calls) == 1 && b.LoopAround(calls[0]) == nil && b.Enclosing(calls[0]) != nil && b.Enclosing(calls[0]).RunsOnce()
}

// remade returns the event, if any, for which node runs again, with nothing to say that it was done before.
func (b *builder) remade(node ast.Node, f *code.Func) (Repetition, bool) {
	if b.isConditional(node) || slices.ContainsFunc(b.scan(f).ops, func(o op) bool { return o.kind == opCheck && !code.IsLocal(o.place.Var) }) {
		return Repetition{}, false
	}
	for _, loop := range b.loopsAround(node) {
		if r := b.repetition(loop, node); r.Frequency == PerEvent {
			return r, true
		}
	}
	return b.handles(f)
}

func (b *builder) isEverStopped(pool *Pool) bool {
	return code.IsLocal(pool.holder) || pool.holder.Exported() || slices.ContainsFunc(b.LibraryCalls, func(lib *LibraryCall) bool {
		if lib.Row.Role != catalog.Stop || lib.Row.Package != pool.Row.Package {
			return false
		}
		pools := b.poolsOf(lib.Subject)
		return len(pools) == 0 || slices.Contains(pools, pool)
	})
}

// stops reports whether o stops what holder holds.
func (b *builder) stops(o op, holder *types.Var) bool {
	return o.isAny(opStop, opClose, opCancel) && holder != nil && (o.place.root == holder || b.same(o.place, place{Ref: code.Ref{Var: holder}}))
}

// isStoppedAside reports whether the stop of holder is in a goroutine, a closure or a method value.
func (b *builder) isStoppedAside(f *code.Func, holder *types.Var) bool {
	if !code.IsLocal(holder) {
		return false
	}
	for _, call := range f.Calls {
		s := cmp.Or(b.starts[call], b.starts[b.Parent(call)])
		if s != nil && slices.ContainsFunc(s.task.ops, func(o op) bool { return b.stops(o, holder) }) {
			return true
		}
	}
	return slices.ContainsFunc(b.Reads(holder), func(read ast.Expr) bool {
		method, ok := b.Parent(read).(*ast.SelectorExpr)
		if ok && hasWord(method.Sel.Name, stopWords...) && (b.CallOf(method) == nil || b.launched[b.CallOf(method)]) {
			return true
		}
		other := b.Enclosing(read)
		if other == f || other == nil || !slices.ContainsFunc(b.ops(other), func(o op) bool { return b.stops(o, holder) }) {
			return false
		}
		call := b.CallOf(other.Node.(*ast.FuncLit))
		return call == nil || b.launched[call] || other.Parent != f
	})
}
