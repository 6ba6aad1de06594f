package model

import (
	"cmp"
	"go/ast"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A Backlog is a container that one goroutine adds to, with no limit, and another takes work from.
type Backlog struct {
	Producer Repetition // Once if it is only known to be exported
	Consumer string     // the position where items leave
	// FeedsItself is set if the consumer adds too, so that waiting for room could deadlock.
	FeedsItself bool
}

// A BacklogUse is what a function does to a container with no limit that its package has not reported.
type BacklogUse struct {
	Key           string
	Adds, Removes bool
	Wakes         bool   // adding wakes a consumer
	Consumer      string // the position of one that the package starts itself
}

func (b *builder) findBacklogs() {
	for _, c := range b.containers() {
		if len(c.adds) == 0 || len(c.removes) == 0 && c.use.Consumer == "" {
			continue
		}
		if b.isLimited(c) {
			b.noteOptionalLength(c)
			continue
		}
		consumer, loop := b.consumerOf(c)
		reported := consumer != "" && slices.ContainsFunc(c.adds, func(add ast.Node) bool { return b.checkAdd(c, add, consumer, loop) })
		if !reported && c.v != nil && !code.IsLocal(c.v) && c.use.Key == "" {
			b.exportBacklog(c, consumer)
		}
	}
}

func (b *builder) exportBacklog(c *container, consumer string) {
	for _, node := range slices.Concat(c.adds, c.removes) {
		adds := slices.Contains(c.adds, node)
		b.climb(node, func(at ast.Node, f *code.Func, depth int) bool {
			if adds && b.isHeldBack(at, f) {
				return false
			}
			use := BacklogUse{Key: placeKey(c.v), Adds: adds, Removes: !adds, Wakes: adds && b.wakes(node), Consumer: consumer}
			// A function that is given nothing only puts back what it took.
			if adds && f.Sig.Params().Len() > 0 || !adds && !b.backlogs[f].Adds {
				b.backlogs[f] = use
			}
			return depth < 1 && !b.isConditional(at) || depth == 0 && f.Obj != nil && !f.Obj.Exported()
		})
	}
}

func (b *builder) startsIn(node ast.Node) (found bool) {
	code.InspectOwn(node, func(n ast.Node) { found = found || b.starts[n] != nil })
	return found
}

// checkAdd reports add if something other than the consumer drives it, or if it is open to importers.
func (b *builder) checkAdd(c *container, add ast.Node, consumer string, loop ast.Stmt) bool {
	backlog := &Backlog{Consumer: consumer}
	wakes := c.use.Wakes || b.wakes(add)
	var driven, dispatches, exported bool
	b.climb(add, func(at ast.Node, f *code.Func, depth int) bool {
		if driven || b.isHeldBack(at, f) {
			return false
		}
		if code.Within(at, loop) {
			backlog.Producer, driven = b.dispatched(c, at, loop)
			driven = driven && depth <= 1
			dispatches = driven
			backlog.FeedsItself = !driven
			return false
		}
		// A ring grows only when it is full, which is no gate.
		if (depth > 0 || !c.isRing) && b.doubtOn(at, cmp.Or[ast.Node](b.LoopAround(at), f.Node)) > mostDoubt {
			return false
		}
		backlog.Producer, driven = b.driverOf(at, f)
		// With no wake-up to mark it as a queue, it takes a consumer that polls.
		driven = driven && backlog.Producer.Unit != Tick && (wakes && depth <= deepestOp || depth <= 1 && b.polls(loop))
		exported = exported || isPublic(f) && f.Sig.Params().Len() > 0 && (depth == 0 || depth == 1 && f.Size() < thinCode && b.isOnOwnReceiver(at, f))
		return b.branchesAround(at, nil) <= 1
	})
	if !driven {
		backlog.Producer = Repetition{}
		driven = exported && wakes && c.use.Key == "" && !b.isLeftToImporters(c, add, loop)
	}
	if !driven || b.isVouchedFor(add) {
		return false
	}
	backlog.Producer.Presumed = b.presumesBacklog(backlog.Producer, loop, dispatches, wakes)
	b.Queues = append(b.Queues, &Queue{Node: add, Name: c.name, Capacity: Size{At: add, Excess: Unlimited}, Backlog: backlog})
	return true
}

// isLeftToImporters reports whether an exported queue can be judged only by its uses: they are all
// in the project, or it gives them the means to limit it, or it has no worker of its own.
func (b *builder) isLeftToImporters(c *container, add ast.Node, consumer ast.Stmt) bool {
	return slices.Contains(strings.Split(b.Types.Path(), "/"), "internal") || b.showsLength(c) || b.returnsTicket(add) || consumer != nil && handsOut(b.Enclosing(consumer))
}

// isOnOwnReceiver reports whether call, in the method f, is of another method of the same value.
func (b *builder) isOnOwnReceiver(call ast.Node, f *code.Func) bool {
	method, ok := call.(*ast.CallExpr)
	return ok && b.Receiver(method.Fun).Var == f.Sig.Recv()
}

// isPublic reports whether f is an exported function, or such a method of an exported type.
func isPublic(f *code.Func) bool {
	if f.Obj == nil {
		return false
	}
	owner, isMethod := catalog.Receiver(f.Obj)
	return f.Obj.Exported() && (!isMethod || ast.IsExported(owner))
}

// driverOf returns the events for which node runs, within f or as its callback.
func (b *builder) driverOf(node ast.Node, f *code.Func) (Repetition, bool) {
	for _, loop := range b.loopsAround(node) {
		if r := b.repetition(loop, node); r.Frequency == PerEvent && !r.isPause() && !b.isRetry(loop) && b.comesRound(node, loop) {
			return r, true
		}
	}
	for _, inv := range b.pursue(f).found {
		if inv.use.Repeat.Frequency == PerEvent && inv.use.Doubt <= mostDoubt {
			return inv.use.Repeat, true
		}
	}
	return b.handles(f)
}

// wakes reports whether the function that adds, or its caller, tells another goroutine.
func (b *builder) wakes(add ast.Node) (wakes bool) {
	b.climb(add, func(_ ast.Node, f *code.Func, depth int) bool {
		wakes = wakes || slices.ContainsFunc(b.ops(f), func(o op) bool {
			return o.depth <= 1 && (o.kind == opSignal || o.kind == opSend && o.is(isPolled) && (b.isToken(o.place) || b.isCaseBeside(o.node, add)))
		}) || depth == 0 && b.startsIn(f.Body)
		return depth == 0
	})
	return wakes
}
