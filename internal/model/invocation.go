package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A Use is how a function runs a function that it is passed.
type Use struct {
	Called   bool
	OnlyOnce bool // however often it is passed
	Launched bool // on another goroutine
	Repeat   Repetition
}

func (u Use) and(other Use) Use {
	return Use{
		Called: u.Called || other.Called, OnlyOnce: u.OnlyOnce || other.OnlyOnce,
		Launched: u.Launched || other.Launched, Repeat: u.Repeat.worse(other.Repeat),
	}
}

// An invocation is a call that runs a function: directly, or by passing it on.
type invocation struct {
	call     *ast.CallExpr
	direct   bool     // the call's arguments are the function's
	receiver code.Ref // of a method value
	use      Use
}

// A pursuit follows a function value forward, to the calls that run it.
type pursuit struct {
	*builder
	receiver   code.Ref
	found      []invocation
	returnedBy []*code.Func
	seen       map[ast.Node]bool
}

func (b *builder) newPursuit() *pursuit { return &pursuit{builder: b, seen: map[ast.Node]bool{}} }

// invocations returns the calls that run the value of expr.
func (b *builder) invocations(expr ast.Expr) []invocation {
	p := b.newPursuit()
	p.start(expr)
	return p.found
}

// pursue finds what runs f, by name, as a value or through an interface.
func (b *builder) pursue(f *code.Func) *pursuit {
	p, ok := b.invocationLists[f]
	if ok {
		return p
	}
	p = b.newPursuit()
	b.invocationLists[f] = p
	if literal, ok := f.Node.(*ast.FuncLit); ok {
		p.follow(literal, 0)
	} else {
		p.named(f.Obj.Name(), func(fn *types.Func, at ast.Expr) bool {
			return fn == f.Obj || code.IsAbstract(fn) && b.dispatches(fn, f.Obj, at)
		})
	}
	return p
}

// dispatches reports whether the interface method abstract, as used at, may be method.
func (b *builder) dispatches(abstract, method *types.Func, at ast.Expr) bool {
	all := b.implementations(abstract)
	return len(all) <= mostCallees && slices.Contains(all, method) && b.mayHold(b.Receiver(at), method)
}

// named follows each use of a function with that name that wanted accepts.
func (p *pursuit) named(name string, wanted func(*types.Func, ast.Expr) bool) {
	for _, ident := range p.Spelled(name) {
		if fn, ok := p.Info.Uses[ident].(*types.Func); ok && wanted(fn.Origin(), p.Whole(ident)) {
			p.start(p.Whole(ident))
		}
	}
}

func (p *pursuit) start(expr ast.Expr) {
	p.receiver = p.Receiver(expr)
	p.follow(expr, 0)
}

func (p *pursuit) follow(expr ast.Expr, depth int) {
	const deepest = 12
	if p.seen[expr] || depth > deepest {
		return
	}
	p.seen[expr] = true
	switch parent := p.Parent(expr).(type) {
	case *ast.ParenExpr:
		p.follow(parent, depth)
	case *ast.CallExpr:
		p.inCall(parent, expr, depth)
	case *ast.ReturnStmt:
		p.returned(p.Enclosing(parent), slices.Index(parent.Results, expr), depth)
	case *ast.IndexExpr:
		if parent.X == expr {
			p.follow(parent, depth)
		}
	case *ast.RangeStmt:
		if parent.X == expr && parent.Value != nil && !code.IsFunc(p.TypeOf(expr)) {
			p.held(p.Ref(parent.Value).Var, depth)
		}
	case *ast.KeyValueExpr, *ast.CompositeLit:
		if holder := p.Holder(expr, 0); holder != nil {
			p.held(holder, depth)
		} else {
			p.follow(parent.(ast.Expr), depth+1)
		}
	case *ast.UnaryExpr:
		if parent.Op == token.AND {
			p.follow(parent, depth)
		}
	default:
		p.held(p.Holder(expr, 0), depth)
	}
}

func (p *pursuit) held(v *types.Var, depth int) {
	if v != nil {
		for _, read := range p.Reads(v) {
			p.follow(read, depth+1)
		}
	}
}

func (p *pursuit) returned(f *code.Func, result, depth int) {
	if slices.Contains(p.returnedBy, f) {
		return
	}
	p.returnedBy = append(p.returnedBy, f)
	calls, _ := p.Callers(f)
	for _, call := range calls {
		p.result(call, result, depth+1)
	}
}

func (p *pursuit) result(call *ast.CallExpr, result, depth int) {
	if _, several := p.TypeOf(call).(*types.Tuple); several {
		p.held(p.Holder(call, result), depth)
	} else {
		p.follow(call, depth)
	}
}

func (p *pursuit) inCall(call *ast.CallExpr, expr ast.Expr, depth int) {
	switch slot := slices.Index(call.Args, expr) + 1; {
	case slot == 0:
		p.found = append(p.found, invocation{call, true, p.receiver, Use{Called: true, Launched: p.launched[call]}})
	case p.Builtin(call) == "append" && p.isQueue(p.Ref(call.Args[0]).Var):
	case p.Info.Types[call.Fun].IsType(), p.Builtin(call) == "append":
		p.follow(call, depth+1)
	default:
		if use := p.argumentUse(call, slot); use.Called {
			use.Launched = use.Launched || p.launched[call]
			p.found = append(p.found, invocation{call, false, p.receiver, use})
		}
	}
}

// isQueue reports whether items are taken off the slice v, so that each runs once.
func (b *builder) isQueue(v *types.Var) bool {
	return v != nil && slices.ContainsFunc(b.Writes(v), func(w code.Write) bool {
		return w.Kind == code.Assigned && b.resizes(v, w.Value.Expr) != opPush && b.takesFrom(v, w)
	})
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
		use.Repeat = Repetition{PerEvent, row.Event, "from " + lib.Name()}
	case items != nil && b.unfixed(items) != nil:
		use.Repeat = perElement(items)
	case items == nil && row.Repeat == catalog.EachElement:
		use.Repeat = Repetition{PerElement, row.Event, "from " + lib.Name()}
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
	for _, inv := range p.found {
		use = use.and(b.surroundings(inv, c.fn, 0))
	}
	b.paramUses[param] = use
	return use
}

// deepestPursuit bounds how many functions may hand a callback on.
const deepestPursuit = 16

// surroundings says how often inv runs for one call of home. Outside home only
// a repetition counts: a stored callback that runs once says nothing of home's callers.
func (b *builder) surroundings(inv invocation, home *code.Func, depth int) Use {
	const farthestCaller = 3
	use, f := inv.use, b.Enclosing(inv.call)
	if f != nil && f.Outermost() != home.Outermost() && b.isOnError(inv.call) {
		return Use{}
	}
	for _, loop := range b.loopsAround(inv.call) {
		r := b.repetition(loop, inv.call)
		overCallbacks := r.Frequency == PerElement && inv.direct && b.DeclaredIn(b.callbackVar(inv.call), loop)
		if r.Unit != Round && !r.isPause() && !b.isRetry(loop) && !overCallbacks && b.comesRound(inv.call, loop) {
			use.Repeat = use.Repeat.worse(r)
		}
	}
	if f == nil || f == home {
		return use
	}
	if r, ok := b.handles(f); ok {
		use.Repeat = use.Repeat.worse(r)
	}
	runs := use.Repeat.Frequency > Fixed
	if depth < farthestCaller && use.Repeat.Frequency < PerEvent {
		for _, outer := range b.pursue(f).found {
			if f.Parent == nil && code.IsAbstract(b.Callee(outer.call)) && outer.direct && b.isJob(home) {
				continue
			}
			if around := b.surroundings(outer, home, depth+1); around.Called && (f.Parent != nil || b.branchesAround(outer.call, nil) <= 1) {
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

// isJob reports whether f wraps a function in a new value, which is then one job among many.
func (b *builder) isJob(f *code.Func) bool {
	return f.Sig.Recv() == nil && f.Sig.Results().Len() > 0 && types.IsInterface(f.Sig.Results().At(0).Type())
}

// callbackVar returns the variable that call takes its function from.
func (b *builder) callbackVar(call *ast.CallExpr) *types.Var {
	if index, ok := b.Strip(call.Fun).(*ast.IndexExpr); ok && b.Root(index.Index) != nil {
		return b.Root(index.Index)
	}
	if root := b.Root(call.Fun); root != nil {
		return root
	}
	return goroutineCount
}
