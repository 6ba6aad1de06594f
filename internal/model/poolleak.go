package model

import (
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
	Ender   *code.Func // the method that ends its owner, and forgets it
	// Presumed is set if it may happen only once: its owner is the program's only one, or fails to be set up.
	Presumed bool
	Pool     *Pool // nil for a hand-written one, or one that another function makes
}

// A leakSearch follows each pool of a package to its stop.
type leakSearch struct {
	*builder
	stopped map[*Pool]bool            // somewhere in the package
	unseen  map[string]bool           // the libraries of which a pool is stopped that is made out of sight
	enders  map[*types.Var]*code.Func // see enderOf
}

func (b *builder) findPoolLeaks() {
	b.PoolLeaks = firstOfEach(b.PoolLeaks, func(leak PoolLeak) ast.Node { return leak.Node })
	s := b.newLeakSearch()
	for _, pool := range b.Pools {
		if pool.Row.Role == catalog.NewPool && pool.Row.Is(catalog.NeedsStop) && pool.Func != nil && !pool.ends {
			made, _ := pool.Node.(ast.Expr)
			known := len(b.PoolLeaks)
			s.checkStopped(b.endOfChain(made), pool.holder, pool, 0)
			if ender := s.forgottenBy(pool); ender != nil && len(b.PoolLeaks) == known && !b.isVouchedFor(made) {
				b.PoolLeaks = append(b.PoolLeaks, PoolLeak{Node: pool.Node, Name: pool.Name, Pool: pool, Ender: ender, Presumed: true})
			}
		}
	}
	b.eachImportedUse(func(f *FuncSummary) bool { return f.Pool }, func(_ *FuncSummary, invocations []invocation) {
		for _, inv := range invocations {
			if inv.direct {
				s.checkStopped(inv.call, b.Holder(inv.call, 0), nil, 1)
			}
		}
	})
}

func (b *builder) newLeakSearch() leakSearch {
	s := leakSearch{b, map[*Pool]bool{}, map[string]bool{}, map[*types.Var]*code.Func{}}
	for _, lib := range b.LibraryCalls {
		if lib.Row.Role != catalog.Stop {
			continue
		}
		pools := b.poolsOf(lib.Subject)
		if len(pools) == 0 {
			s.unseen[lib.Row.Package] = true
		}
		for _, pool := range pools {
			s.stopped[pool] = true
		}
	}
	return s
}

// firstOfEach removes the findings that are at the same node as an earlier one.
func firstOfEach[Finding any](findings []Finding, node func(Finding) ast.Node) []Finding {
	seen := map[ast.Node]bool{}
	return slices.DeleteFunc(findings, func(f Finding) bool {
		again := seen[node(f)]
		seen[node(f)] = true
		return again
	})
}

// checkStopped follows the pool that made yields, and holder holds, to whoever has to stop it.
func (b leakSearch) checkStopped(made ast.Expr, holder *types.Var, pool *Pool, depth int) {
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
	if fate == code.Kept && !found {
		leak.Repeat, found = b.overwritten(made, holder)
	}
	if fate == code.Dropped && !found && code.IsLocal(holder) {
		leak.Repeat, found = b.replaced(made, holder)
	}
	if found && (leak.Exit == nil || !b.endsProgram(f)) {
		leak.Presumed = fate != code.Dropped && leak.Exit != nil && !b.isSeenRepeated(f)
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

// endsProgram reports whether an early return of f is the program's: f is part of a command, and nothing there repeats it.
func (b *builder) endsProgram(f *code.Func) bool {
	return b.Types.Name() == "main" && len(b.pursue(f).found) > 0 && !b.isSeenRepeated(f) && !b.isLedToBy(f, func(_ ast.Node, in *code.Func) bool {
		return slices.ContainsFunc(b.pursue(in).found, func(inv invocation) bool { return inv.use.Launched })
	})
}

// isSeenRepeated reports whether a request or a loop of this package leads to f.
func (b *builder) isSeenRepeated(f *code.Func) bool {
	return b.isLedToBy(f, func(at ast.Node, in *code.Func) bool {
		_, handles := b.handles(in)
		return handles || b.LoopAround(at) != nil || slices.ContainsFunc(b.pursue(in).found, func(inv invocation) bool { return inv.use.Repeat.Frequency > Once })
	})
}

// isLedToBy reports whether test holds for the body of f, or for one of the calls that lead to it.
func (b *builder) isLedToBy(f *code.Func, test func(at ast.Node, in *code.Func) bool) (found bool) {
	b.climb(f.Body, func(at ast.Node, in *code.Func, _ int) bool {
		found = found || test(at, in)
		return !found
	})
	return found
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

func (b leakSearch) isEverStopped(pool *Pool) bool {
	return code.IsLocal(pool.holder) || pool.holder.Exported() || b.stopped[pool] || b.unseen[pool.Row.Package]
}
