package model

import (
	"go/ast"
	"go/types"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A Use is how a function runs a function that it is passed.
type Use struct {
	Called   bool
	OnlyOnce bool // however often it is passed
	Launched bool // on another goroutine
	Repeat   Repetition
	Doubt    int // on the way from Repeat to the call; see doubt.go
}

func (u Use) and(other Use) Use {
	u.Called, u.OnlyOnce, u.Launched = u.Called || other.Called, u.OnlyOnce || other.OnlyOnce, u.Launched || other.Launched
	if more := other.Repeat.Frequency; more > u.Repeat.Frequency || more == u.Repeat.Frequency && other.Doubt < u.Doubt {
		u.Repeat, u.Doubt = other.Repeat, other.Doubt
	}
	return u
}

// argumentUse says how call runs the function that it is passed in slot.
func (b *builder) argumentUse(call *ast.CallExpr, slot int) (use Use) {
	lib := b.libraryCalls[call]
	if lib == nil {
		for _, c := range b.callees(call.Fun) {
			use = use.and(b.paramUse(c, slot))
		}
		return use
	}
	row := lib.Row
	if lib.arg(row.Task) != call.Args[slot-1] || row.Role == catalog.Timer || row.Role == catalog.NewPool {
		return use
	}
	use = Use{Called: true, OnlyOnce: row.Repeat == catalog.OnlyOnce, Launched: row.Role == catalog.Launch || row.Role == catalog.Submit}
	switch items := lib.arg(row.Items); {
	case row.Repeat == catalog.EachEvent:
		use.Repeat = perEvent(row.Event, "from "+lib.Name())
	case items != nil && b.unfixed(items) != nil:
		use.Repeat = perElement(items)
	case items == nil && row.Repeat == catalog.EachElement:
		use.Repeat = perItem(row.Event, "from "+lib.Name())
	}
	if use.Repeat.Frequency > Fixed && use.Repeat.Unit == "" {
		use.Repeat.Unit = "call"
	}
	return use
}

// paramUse says how c runs the function in slot, now or after storing it.
func (b *builder) paramUse(c callee, slot int) (use Use) {
	if c.fn == nil {
		return c.summary.use(slot)
	}
	param := c.fn.Param(slot)
	use, ok := b.paramUses[param]
	if ok || param == nil || b.pursuing > deepestPursuit {
		return use
	}
	b.paramUses[param] = use
	b.pursuing++
	defer func() { b.pursuing-- }()
	p := b.newPursuit()
	for _, read := range b.Reads(param) {
		p.follow(read, 0)
		if loop, ok := b.Parent(read).(*ast.RangeStmt); ok && loop.X == read && code.IsFunc(param.Type()) {
			use.Called = true
		}
	}
	visits := 0
	for _, inv := range p.found {
		use = use.and(b.surroundings(inv, c.fn, 0, &visits))
	}
	b.paramUses[param] = use
	return use
}

// deepestPursuit bounds how many functions may hand a callback on.
const deepestPursuit = 16

// surroundings says how often inv runs for one call of home. Outside home only
// a repetition counts: a stored callback that runs once says nothing of home's callers.
func (b *builder) surroundings(inv invocation, home *code.Func, depth int, visits *int) Use {
	const farthestCaller = 3
	if *visits++; *visits > mostInvocations {
		return Use{}
	}
	f := b.Enclosing(inv.call)
	if f != nil && f.Outermost() != home.Outermost() && b.isOnError(inv.call) {
		return Use{}
	}
	use := inv.use.and(b.repeats.of(inv, func() Use { return b.inLoops(inv) }))
	if f == nil || f == home {
		return use
	}
	if r, ok := b.handles(f); ok {
		use = use.and(Use{Repeat: r, Doubt: inv.use.Doubt + b.doubtOn(inv.call, f.Node)})
	}
	runs := use.Repeat.Frequency > Fixed
	if depth < farthestCaller && use.Repeat.Frequency < PerEvent {
		for _, outer := range b.pursue(f).found {
			if *visits > mostInvocations {
				break
			} else if f.Parent == nil && code.IsAbstract(b.Callee(outer.call)) && outer.direct && b.isJob(home) {
				continue
			}
			if around := b.surroundings(outer, home, depth+1, visits); around.Called && (f.Parent != nil || b.branchesAround(outer.call, nil) <= 1) {
				if around.Repeat.Frequency > Fixed {
					around.Doubt += b.doubtOn(inv.call, f.Node)
				}
				use, runs = use.and(around), true
			}
		}
	}
	if !runs {
		return Use{}
	}
	if f.Outermost() != home.Outermost() {
		use.Launched = false
	}
	return use
}

// inLoops says how the loops of its own function repeat inv.
func (b *builder) inLoops(inv invocation) (use Use) {
	for _, loop := range b.loopsAround(inv.call) {
		r := b.repetition(loop, inv.call)
		overCallbacks := r.Frequency == PerElement && inv.direct && b.callsEach(inv.call, loop)
		if r.Unit != Round && !r.isPause() && !b.isRetry(loop) && !overCallbacks && b.comesRound(inv.call, loop) {
			use = use.and(Use{Repeat: r, Doubt: inv.use.Doubt + b.doubtOn(inv.call, loop)})
		}
	}
	return use
}

// isJob reports whether f wraps a function in a new value, which is then one job among many.
func (b *builder) isJob(f *code.Func) bool {
	return f.Sig.Recv() == nil && f.Sig.Results().Len() > 0 && types.IsInterface(f.Sig.Results().At(0).Type())
}

// callsEach reports whether each round of loop has call run another function.
func (b *builder) callsEach(call *ast.CallExpr, loop ast.Stmt) bool {
	chooser := b.Root(call.Fun)
	if index, ok := b.Strip(call.Fun).(*ast.IndexExpr); ok && b.Root(index.Index) != nil {
		chooser = b.Root(index.Index)
	}
	return chooser != nil && b.DeclaredIn(chooser, loop)
}
