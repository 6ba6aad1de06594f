package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// alike returns the ops of the round that do what o does.
func (r *round) alike(o op) []op {
	return slices.DeleteFunc(r.on(r.ops, o.place, o.kind), func(other op) bool { return !r.precedes(other) })
}

// token finds a channel, semaphore or lock that is taken before the start and
// given back when the goroutine ends.
func (r *round) token() *Limit {
	for _, take := range r.candidates(opSend, opRecv, opAcquire, opLock) {
		if take.is(isPaired|isTimer) || r.putsBack(take) || !r.isGivenBack(take) {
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
			return flagOf(take)
		case r.isMadeForKey(take):
			r.suspect(PerKey, take.place)
		default:
			return &Limit{Kind: Token, Name: take.place.String(), Size: size, IsWeighed: take.kind == opAcquire && r.isWeighed(take.place), place: take.place, take: take.kind}
		}
	}
	return nil
}

// putsBack reports whether send returns a value that the round has just taken from the same channel, as from a lock.
func (r *round) putsBack(send op) bool {
	return send.kind == opSend && slices.ContainsFunc(r.ops, func(receive op) bool {
		return receive.kind == opRecv && r.givesBack(send, receive) && r.isOn(receive, send.place)
	})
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
	if len(gives) == 0 && hasKind(t.ops, opRelease) {
		gives = slices.DeleteFunc(slices.Clone(t.ops), func(give op) bool { return !r.callsResultOf(give, take) })
	}
	if take.kind == opRecv {
		// A receive is usually the next item, and a send that follows it more of them.
		gives = slices.DeleteFunc(gives, func(give op) bool { return !give.is(isDeferred) && !r.takesToken(take) && !r.isLastWord(give) })
	}
	switch {
	case len(gives) == 0:
		return !r.start.relayed && !take.isSpent() && !r.has(t.ops, take.place, take.kind) && r.isGivenBackElsewhere(take)
	case take.kind == opSend && (r.isUnbuffered(take.place) || t.lasting && !slices.ContainsFunc(gives, isFinal)):
		return false
	case slices.ContainsFunc(gives, func(give op) bool { return give.is(isEarly) }), !slices.ContainsFunc(gives, isFinal):
		r.suspect(ReleasedEarly, take.place)
		return false
	}
	return true
}

// callsResultOf reports whether give calls the release function that take returned.
func (b *builder) callsResultOf(give, take op) bool {
	call, ok := give.node.(*ast.CallExpr)
	return ok && give.kind == opRelease && slices.ContainsFunc(b.Trace(b.Ref(call.Fun)).Origins, func(origin code.Ref) bool { return origin.Expr == take.node })
}

// takesToken reports whether receive is of a token. A channel in another package has no type here, but
// a call that returns what it took has a use for it.
func (b *builder) takesToken(receive op) bool {
	if call, ok := receive.node.(*ast.CallExpr); ok && receive.place.key != "" {
		if item := b.Holder(call, 0); item != nil && canBeEnded(item.Type()) && !code.IsError(item.Type()) && !code.IsFunc(item.Type()) {
			return false
		}
	}
	return b.isToken(receive.place)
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
	for _, give := range r.nearest(r.on(r.ops, take.place, take.kind.opposite())) {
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
	return takesNoRoom(channel) || code.IsBasic(channel.Elem(), types.IsBoolean)
}

// takesNoRoom reports whether the items of channel are empty structs.
func takesNoRoom(channel *types.Chan) bool {
	item, ok := channel.Elem().Underlying().(*types.Struct)
	return ok && item.NumFields() == 0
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

// isWeighed reports whether the semaphore p is ever taken by a weight other than 1.
func (b *builder) isWeighed(p place) bool {
	return p.Var != nil && b.weighed.of(p.Var, func() bool {
		return slices.ContainsFunc(b.LibraryCalls, func(lib *LibraryCall) bool {
			if lib.Row.Role != catalog.Acquire || lib.arg(lib.Row.Limit) == nil {
				return false
			}
			weight, _ := b.Int(lib.arg(lib.Row.Limit))
			return weight != 1 && b.same(b.place(lib.Subject), p)
		})
	})
}

// permit finds a value that a call out of sight may refuse, and that the
// goroutine gives back: a reservation from a resource manager or a quota.
func (r *round) permit() *Limit {
	for _, give := range r.start.task.ops {
		if give.kind != opRelease || !give.is(isGuessed) || !code.IsLocal(give.place.Var) || !r.DeclaredIn(give.place.Var, r.scope) {
			continue
		}
		definition, _ := r.Definition(give.place.Var)
		call, ok := definition.Expr.(*ast.CallExpr)
		if !ok || !r.mayFail(call) || !r.isHeeded(op{node: call}) {
			continue
		}
		if _, strength := r.source(call); strength == 0 {
			return &Limit{Kind: Token, Name: code.Text(call.Fun)}
		}
	}
	return nil
}

// givesBack reports whether send returns the very value that receive took, for which there is room.
func (b *builder) givesBack(send, receive op) bool {
	stmt, isSend := send.node.(*ast.SendStmt)
	taken, isExpr := receive.node.(ast.Expr)
	if !isSend || !isExpr {
		return false
	}
	item := b.Holder(taken, 0)
	if loop, ranges := b.Parent(taken).(*ast.RangeStmt); ranges && loop.Key != nil {
		item = b.Ref(loop.Key).Var
	}
	return item != nil && b.Root(stmt.Value) == item
}
