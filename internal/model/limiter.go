package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// A LimitKind is a way to hold the number of goroutines.
type LimitKind uint8

// The kinds of limit.
const (
	Token    LimitKind = iota + 1 // of a channel or a semaphore
	Counter                       // compared with a bound
	Flag                          // or a lock: one at a time
	Batch                         // a wait after each batch
	InPool                        // a library's pool or group
	Listener                      // accepts a limited number of connections
	Declared                      // by a bounded directive
)

// A Limit is what holds the number of a start's goroutines.
type Limit struct {
	Kind  LimitKind
	Name  string   // the limiter, in the user's words
	Size  ast.Expr // nil where it is not in sight
	place place
	take  opKind
}

// A FlawKind is a way to seem limited and not be.
type FlawKind uint8

// The flaws.
const (
	TakenInside FlawKind = iota + 1
	ReleasedEarly
	ReleasedByStarter
	TakenOnSomePaths
	ResultIgnored
	SizedByInput
	HasNoLimit
	MadeAnew
	OnlyCounts
	FreedElsewhere
	PerKey
	RateOnly
	WaitsAfter
	Parked
	Abandoned
	Stranded
	Overlapping
)

// A Flaw is a false limiter, and its name in the user's words.
type Flaw struct {
	Kind FlawKind
	Name string
}

// A round is the part of a function, or of one turn of a loop, that bears on a start.
type round struct {
	*inquiry
	scope    ast.Node // the loop, or the function
	loop     ast.Stmt
	ops      []op
	approach *flow.Approach
}

// limiter returns what holds the start in each round of loop, or for nil in
// each call of its function. Where that is nothing, it notes what seemed to.
func (c *inquiry) limiter(loop ast.Stmt) *Limit {
	r := &round{inquiry: c, scope: c.start.Func.Node, loop: loop}
	if loop != nil {
		r.scope = loop
	}
	if limit := r.poolLimit(); limit != nil {
		return limit
	}
	r.ops = c.near(r.scope, func(o op) bool { return !o.isAny(opCall, opBlock) && !code.Within(o.node, c.start.Node) })
	if len(r.ops) > 0 {
		r.approach = c.graph.Approach(loop, c.step)
	}
	for _, find := range []func() *Limit{r.token, r.counter, r.batch, r.flag, r.replacement, r.turnedAway, r.listener} {
		if limit := find(); limit != nil {
			c.start.Flaw = Flaw{}
			return limit
		}
	}
	r.noteLookalike()
	return nil
}

// suspect notes a flaw, unless one is known.
func (c *inquiry) suspect(kind FlawKind, p place) {
	if c.start.Flaw.Kind == 0 {
		c.start.Flaw = Flaw{kind, p.String()}
	}
}

func (r *round) poolLimit() *Limit {
	s := r.start
	if s.leak != nil || len(s.Pools) == 0 && (s.Lib == nil || s.Lib.Row.Role != catalog.Submit) {
		return nil
	}
	limit := &Limit{Kind: InPool}
	if s.Lib != nil {
		limit.Name, limit.place = s.Lib.Subject.String(), r.place(s.Lib.Subject)
	}
	for _, pool := range s.Pools {
		if pool.isBoundless() && (s.Lib == nil || !s.Lib.Row.Is(catalog.Synchronous)) {
			return nil
		}
		// Only a plain group leaves work behind: a pool that is not stopped is a leak of its own.
		if limit.Size = pool.Workers.Expr; !pool.Row.Is(catalog.Group) && !r.isRecursive() {
			limit.place = place{}
		}
	}
	return limit
}

// precedes reports whether o can happen on the way to the start.
func (r *round) precedes(o op) bool {
	return !o.is(isDeferred) && r.approach.Has(r.graph.At(o.node))
}

// alike returns the ops of the round that do what o does.
func (r *round) alike(o op) []op {
	return slices.DeleteFunc(r.on(r.ops, o.place, o.kind), func(other op) bool { return !r.precedes(other) })
}

// token finds a channel, semaphore or lock that is taken before the start and
// given back when the goroutine ends.
func (r *round) token() *Limit {
	for _, take := range r.ops {
		if !take.isAny(opSend, opRecv, opAcquire, opLock) || take.is(isPaired|isTimer) || !r.precedes(take) || !r.isGivenBack(take) {
			continue
		}
		takes := r.alike(take)
		size, meaning := r.capacity(take.place)
		switch input := r.inputOf(size); {
		case r.madeIn(take.place, r.scope):
			if r.isToken(take.place) || take.kind == opAcquire && !take.is(isGuessed) {
				r.suspect(MadeAnew, take.place)
			}
		case r.isReturnedFirst(takes):
			r.suspect(ReleasedByStarter, take.place)
		case !r.approach.Always(r.stepsOf(takes)):
			r.suspect(TakenOnSomePaths, take.place)
		case !slices.ContainsFunc(takes, func(o op) bool { return !o.is(isTry) || r.isHeeded(o) }):
			r.suspect(ResultIgnored, take.place)
		case meaning == catalog.Unlimited:
			r.suspect(HasNoLimit, take.place)
		case input != nil && r.loop != nil && r.repetition(r.loop, r.start.Node).Frequency == PerElement:
			r.suspect(SizedByInput, take.place)
		case take.kind == opLock:
			return &Limit{Kind: Flag, Name: take.place.String(), place: take.place}
		default:
			return &Limit{Kind: Token, Name: take.place.String(), Size: size, place: take.place, take: take.kind}
		}
	}
	return nil
}

// isReturnedFirst reports whether a token can be back before the goroutine starts.
func (r *round) isReturnedFirst(takes []op) bool {
	gives := slices.DeleteFunc(r.on(r.ops, takes[0].place, takes[0].kind.opposite()), func(o op) bool { return o.is(isDeferred) })
	return len(gives) > 0 && flow.FindBefore(r.step, r.stepsAt(gives), r.stepsAt(takes).Or(flow.Is(r.graph.Head(r.loop))).Or(flow.Is(r.step))) != nil
}

// isGivenBack reports whether what take takes comes back no sooner than the goroutine ends.
func (r *round) isGivenBack(take op) bool {
	kind, t := take.kind.opposite(), r.start.task
	gives := slices.DeleteFunc(r.on(t.ops, take.place, kind), func(give op) bool { return give.is(isPaired) })
	if take.kind == opRecv {
		// A receive is usually the next item, and a send that follows it more of them.
		gives = slices.DeleteFunc(gives, func(give op) bool { return !give.is(isDeferred) && !r.isToken(take.place) && !r.isLastWord(give) })
	}
	switch {
	case len(gives) == 0:
		return !r.start.relayed && r.isGivenBackElsewhere(take)
	case take.kind == opSend && (r.isUnbuffered(take.place) || t.lasting && !slices.ContainsFunc(gives, isFinal)):
		return false
	case slices.ContainsFunc(gives, func(give op) bool { return give.is(isEarly) }), !slices.ContainsFunc(gives, isFinal):
		r.suspect(ReleasedEarly, take.place)
		return false
	}
	return true
}

func isFinal(o op) bool { return !o.is(isEarly|isStreamed) && (!o.is(isLooped) || o.is(isDeferred)) }

// isLastWord reports whether give, an op of the task, is final, and it or one like it always happens.
func (r *round) isLastWord(give op) bool {
	f := r.Enclosing(give.node)
	if !isFinal(give) || f == nil {
		return false
	}
	gives := func(s *flow.Step) bool { return r.has(r.opsAt(f, s), give.place, give.kind) }
	return flow.Find(r.Graph(f).Entry, flow.Returns, gives) == nil
}

// isGivenBackElsewhere accepts a token that the goroutine's consumer returns,
// or that is returned out of sight.
func (r *round) isGivenBackElsewhere(take op) bool {
	isSemaphore := take.kind == opAcquire && !take.is(isGuessed)
	if !isSemaphore && (take.kind != opSend || take.depth > 1 || !r.isTicket(take.place) || r.isUnbuffered(take.place)) {
		return false
	}
	step := r.graph.At(take.node)
	for _, give := range r.on(r.ops, take.place, take.kind.opposite()) {
		at := r.graph.At(give.node)
		follows := at != nil && r.branchesAround(give.node, nil) <= r.branchesAround(r.start.Node, nil) && flow.Find(r.step, flow.Is(at), flow.Is(step).Or(func(s *flow.Step) bool { return s.Loop != nil })) != nil
		if give.is(isDeferred) || follows || r.precedes(give) && give.node.Pos() > take.node.Pos() {
			r.suspect(ReleasedByStarter, take.place)
			return false
		}
	}
	return isSemaphore || !take.is(isPolled) || take.depth == 0 && r.approach.Always(flow.Is(step))
}

// isToken reports whether the values of the channel p carry no information.
func (b *builder) isToken(p place) bool {
	channel, ok := code.Shape(b.typeOfPlace(p)).(*types.Chan)
	if !ok {
		return p.key != ""
	}
	structure, isStruct := channel.Elem().Underlying().(*types.Struct)
	return isStruct && structure.NumFields() == 0 || code.IsBasic(channel.Elem(), types.IsBoolean)
}

// isTicket reports whether p queues tokens, or channels that stand for pending results.
func (b *builder) isTicket(p place) bool {
	channel, ok := code.Shape(b.typeOfPlace(p)).(*types.Chan)
	return b.isToken(p) || ok && code.IsChan(channel.Elem())
}

func (b *builder) typeOfPlace(p place) types.Type {
	switch {
	case p.key != "" || p.IsZero():
		return types.Typ[types.Invalid]
	case p.Var != nil && code.IsChan(p.Var.Type()), p.Expr == nil:
		return p.Var.Type()
	}
	return b.TypeOf(p.Expr)
}

// capacity returns the size that the limiter p is made with, where it has just one.
func (b *builder) capacity(p place) (ast.Expr, catalog.Meaning) {
	if p.IsZero() || p.key != "" {
		return nil, catalog.Bounded
	}
	value := b.Trace(p.Ref)
	if len(value.Origins) != 1 {
		return nil, catalog.Bounded
	}
	call, ok := value.Origins[0].Expr.(*ast.CallExpr)
	if ok && b.Builtin(call) == "make" && len(call.Args) > 1 {
		return call.Args[1], catalog.Bounded
	}
	if lib := b.LibraryCall(value.Origins[0].Expr); lib != nil && lib.Row.Role == catalog.NewLimiter {
		return lib.arg(lib.Row.Limit), b.meaning(lib)
	}
	return nil, catalog.Bounded
}

// isHeeded reports whether the outcome of o decides if the start is reached.
func (r *round) isHeeded(o op) bool {
	step := r.graph.At(o.node)
	if o.is(isAwaited) || r.approach.Decides(step) {
		return true
	}
	call, ok := o.node.(*ast.CallExpr)
	if !ok {
		return false
	}
	for result := range 3 {
		if v := r.Holder(call, result); code.IsLocal(v) && slices.ContainsFunc(r.Reads(v), func(read ast.Expr) bool {
			return read.Pos() > call.Pos() && r.approach.Decides(r.graph.At(read))
		}) {
			return true
		}
	}
	return false
}

// listener finds a loop that accepts from a listener which limits its connections.
func (r *round) listener() *Limit {
	if r.loop == nil {
		return nil
	}
	for _, call := range r.start.Func.Calls {
		if !code.Within(call, r.loop) || !hasWord(code.CalledName(call), "accept") {
			continue
		}
		if ln := r.Receiver(call.Fun); !ln.IsZero() && r.limitsConnections(ln) {
			return &Limit{Kind: Listener, Name: ln.String()}
		}
	}
	return nil
}

func (b *builder) limitsConnections(listener code.Ref) bool {
	return slices.ContainsFunc(b.Trace(listener).Origins, func(origin code.Ref) bool {
		if call, ok := origin.Expr.(*ast.CallExpr); ok {
			summary := b.imports.find(b.Callee(call))
			return b.hasRole(call, catalog.LimitConns) || summary != nil && summary.LimitsConnections ||
				summary == nil && hasWord(code.CalledName(call), "limit", "limited")
		}
		accept := b.Declared(b.Method(b.TypeOf(origin.Expr), "Accept"))
		return accept != nil && slices.ContainsFunc(b.ops(accept), func(o op) bool {
			return o.kind == opSend && b.isToken(o.place) || o.kind == opAcquire && !o.is(isGuessed) || o.kind == opCompare && b.has(b.ops(accept), o.place, opInc) ||
				o.kind == opRecv && b.isToken(o.place) && b.has(b.ops(accept), o.place, opSend)
		})
	})
}

// noteLookalike notes what a reader might take for the start's limit.
func (r *round) noteLookalike() {
	t := r.start.task
	for _, o := range t.ops {
		gives := r.on(t.ops, o.place, o.kind.opposite())
		if o.isAny(opSend, opRecv, opAcquire) && !o.is(isDeferred|isGuessed|isLooped) && len(gives) > 0 && (o.kind == opAcquire || r.isTicket(o.place) || gives[0].is(isDeferred)) {
			r.suspect(TakenInside, o.place)
		}
	}
	for _, o := range slices.Concat(r.ops, t.ops) {
		if o.kind == opPace {
			r.suspect(RateOnly, o.place)
		}
	}
	for _, o := range t.ops {
		if t.parks && o.kind == opSend {
			r.suspect(Parked, o.place)
		}
	}
	if r.loop == nil {
		return
	}
	for _, o := range r.functionJoins() {
		if o.kind == opWait && o.depth == 0 && !code.Within(o.node, r.loop) {
			r.suspect(WaitsAfter, o.place)
		}
	}
}
