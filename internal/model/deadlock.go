package model

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A DeadlockKind is a way for a task to block on its own pool.
type DeadlockKind uint8

// The kinds of deadlock.
const (
	SubmitsToOwnPool DeadlockKind = iota + 1
	AwaitsChild
	AwaitsOwnPool
	BatchWithOuterContext
	RetakesToken
	SubmitsUnderLock
)

// A Deadlock is a task that blocks on the pool that runs it.
type Deadlock struct {
	Node ast.Node // what blocks
	Kind DeadlockKind
	Pool string
	Lock string // for SubmitsUnderLock
	// Lends is set for a pool whose batches can run on the slot of the task.
	Lends bool
}

func (b *builder) findDeadlocks() {
	for _, launch := range b.Launches {
		if launch.Lib == nil {
			continue
		}
		if pools := b.poolsOf(launch.Lib.Subject); len(pools) == 1 || len(pools) == 0 && launch.Lib.Row.Package == catalog.PoolkitPath {
			n := nesting{builder: b, outer: launch}
			if len(pools) == 1 {
				n.pool = pools[0]
			}
			for _, n.task = range launch.Tasks {
				b.reachable(n.task, deepestOp, n.check)
			}
			b.checkLocks(launch, n.pool)
		}
	}
	for _, s := range b.Starts {
		b.checkReentry(s)
	}
	b.checkTaskChannels()
}

func (b *builder) addDeadlock(d Deadlock) {
	if !slices.ContainsFunc(b.Deadlocks, func(other Deadlock) bool { return other.Node == d.Node }) {
		b.Deadlocks = append(b.Deadlocks, d)
	}
}

// A nesting examines what one task does with the pool that runs it.
type nesting struct {
	*builder
	outer *Launch
	pool  *Pool // nil if it is made out of sight
	task  *code.Func
}

func (n nesting) check(call *ast.CallExpr, path []*ast.CallExpr) {
	inner := n.libraryCalls[call]
	if inner == nil || inner.Row.Package != n.outer.Lib.Row.Package {
		return
	}
	report := func(kind DeadlockKind, pool code.Ref) {
		n.addDeadlock(Deadlock{Node: call, Kind: kind, Pool: pool.String(), Lends: inner.Row.Package == catalog.PoolkitPath})
	}
	switch row := inner.Row; {
	case (row.Role == catalog.Wait || row.Is(catalog.Waits)) && n.isOwn(inner.Subject, path):
		report(AwaitsOwnPool, inner.Subject)
	case !n.canFill():
	case row.Role == catalog.Await:
		for _, origin := range n.awaited(inner.Subject) {
			if n.isOwn(origin.Subject, path) && n.isInTask(origin.Call, path) {
				report(AwaitsChild, origin.Subject)
			}
		}
	case !n.isOwn(inner.Subject, path):
	case row.Is(catalog.Lends) && row.Role != catalog.Submit:
		if !n.isTaskContext(inner.arg(1), path) {
			report(BatchWithOuterContext, inner.Subject)
		}
	case row.Is(catalog.Synchronous), row.Role == catalog.Submit && n.pool != nil && n.pool.blocksOn(row):
		report(SubmitsToOwnPool, inner.Subject)
	}
}

// blocksOn reports whether a submit of that kind waits when p is full.
func (p *Pool) blocksOn(submit *catalog.Row) bool {
	return p.onFull == blocks && !p.isBoundless() && p.Workers.Excess == NoExcess && !submit.Is(catalog.Lends) &&
		(submit.Is(catalog.Blocks) || p.Row.Is(catalog.Configured))
}

// canFill reports whether every worker can be running the outer task at once.
func (n nesting) canFill() bool {
	if n.pool == nil {
		return true
	}
	workers, known := n.constantOf(n.pool.Workers.Expr)
	if s := n.starts[n.outer.Node]; s != nil && s.loop != nil && known {
		if count, isFixed := n.Int(n.count(s.loop)); isFixed && count < workers && n.pool.Func == s.Func {
			return false
		}
	}
	shared := n.pool.Func != n.outer.Func || !code.IsLocal(n.pool.holder)
	return n.pool.Workers.Excess == NoExcess && (n.outer.Repeated || shared || known && workers == 1)
}

// awaited returns the submits, or the groups, whose results future stands for.
func (n nesting) awaited(future code.Ref) (submits []*LibraryCall) {
	for expr := future.Expr; expr != nil; {
		lib := n.LibraryCall(n.Resolve(expr))
		if lib == nil {
			return nil
		}
		if lib.Row.Role == catalog.Submit || lib.Row.Role == catalog.Derive {
			return []*LibraryCall{lib}
		}
		expr = lib.Subject.Expr
	}
	return nil
}

func (n nesting) isInTask(node ast.Node, path []*ast.CallExpr) bool {
	return code.Within(node, n.task.Node) || len(path) > 0 && !code.Within(node, n.outer.Func.Outermost().Node) || len(path) > 0 && n.Enclosing(node) == n.outer.Func
}

// isOwn reports whether inner is the very pool of the outer task, not another that is made in the same place.
func (n nesting) isOwn(inner code.Ref, path []*ast.CallExpr) bool {
	outer := n.outer.Lib.Subject
	if inner.Var == nil || outer.Var == nil {
		return false
	}
	if n.pool != nil && code.IsLocal(n.pool.holder) && n.pool.Func != nil && (n.pool.Func == n.task ||
		slices.ContainsFunc(path, func(call *ast.CallExpr) bool { return slices.Contains(n.functions(call.Fun), n.pool.Func) })) {
		return false
	}
	if inner.Var == outer.Var {
		return !inner.Var.IsField() || strings.Count(inner.String(), ".") == strings.Count(outer.String(), ".")
	}
	return len(n.poolsOf(inner)) <= 1 && (slices.Contains(n.Trace(inner).Vars, outer.Var) || slices.Contains(n.Trace(outer).Vars, inner.Var))
}

// isTaskContext reports whether ctx may come from the context that the task was given.
func (n nesting) isTaskContext(ctx ast.Expr, path []*ast.CallExpr) bool {
	const longestChain = 16
	for range longestChain {
		if call, ok := n.Strip(ctx).(*ast.CallExpr); ok && len(call.Args) > 0 {
			ctx = call.Args[0]
			continue
		} else if ok {
			return !isDetached(call)
		}
		v := n.Ref(ctx).Var
		if !code.IsLocal(v) {
			return false
		}
		if definition, ok := n.Definition(v); ok {
			ctx = definition.Expr
			continue
		}
		if len(path) == 0 {
			return n.DeclaredIn(v, n.task.Node)
		}
		last := path[len(path)-1]
		callees := n.functions(last.Fun)
		if path = path[:len(path)-1]; len(callees) == 1 && callees[0].Slot(v) > 0 {
			ctx = n.Arg(last, callees[0].Slot(v)).Expr
		}
	}
	return true
}

// checkReentry finds a hand-written pool whose goroutines need the room that they hold.
func (b *builder) checkReentry(s *Start) {
	if s.Verdict != Pooled || s.IsCall() {
		return
	}
	blocking := func(o op) bool { return !o.is(isTry | isPolled | isSelected | isDeferred | isGuessed) }
	for _, o := range s.task.ops {
		switch {
		case !blocking(o) || o.place.Var == nil:
		case s.Limit != nil && s.Limit.Kind == Token && o.kind == s.Limit.take && o.place.Var == s.Limit.place.Var && !b.madeIn(s.Limit.place, s.Func.Node):
			if gives := b.on(s.task.ops, o.place, o.kind.opposite()); !slices.ContainsFunc(gives, func(give op) bool { return give.is(isEarly) }) {
				b.addDeadlock(Deadlock{Node: b.blockingNode(o, s), Kind: RetakesToken, Pool: s.Limit.Name})
			}
		case s.Limit == nil && o.kind == opSend && o.is(isLooped) && !b.isToken(o.place) && b.isOwnInput(s, o):
			b.addDeadlock(Deadlock{Node: b.blockingNode(o, s), Kind: SubmitsToOwnPool, Pool: o.place.String()})
		}
	}
}

func (b *builder) blockingNode(o op, s *Start) ast.Node {
	if o.node != nil {
		return o.node
	}
	return s.Node
}

// isOwnInput reports whether workers send on the channel that they take their work from.
func (b *builder) isOwnInput(workers *Start, send op) bool {
	size, _ := b.capacity(send.place)
	if _, isIndexed := b.Strip(send.place.Expr).(*ast.IndexExpr); isIndexed || b.inputOf(size) != nil {
		return false
	}
	return slices.ContainsFunc(workers.task.ops, func(o op) bool {
		// Only a channel that drives the loop is its input: another may be a list of spare buffers.
		loop, ranges := b.Parent(o.node).(*ast.RangeStmt)
		return o.kind == opRecv && o.place.Var == send.place.Var && o.place.root == send.place.root && o.depth == 0 && (ranges && loop.X == o.node || o.is(isSelected))
	})
}

// checkTaskChannels finds functions that are sent to workers, and send on the same channel.
func (b *builder) checkTaskChannels() {
	for _, send := range b.Sends {
		queue := b.placeOf(send.Chan)
		if !code.IsFunc(b.TypeOf(send.Value)) || queue.Var == nil || !b.feedsWorkers(queue.Var) {
			continue
		}
		for _, f := range b.functions(send.Value) {
			for _, o := range b.ops(f) {
				if o.kind == opSend && o.place.Var == queue.Var && !o.is(isTry|isPolled|isSelected) && b.isSameOwner(o.place.root, f) {
					b.addDeadlock(Deadlock{Node: o.node, Kind: SubmitsToOwnPool, Pool: queue.Var.Name()})
				}
			}
		}
	}
}

func (b *builder) feedsWorkers(queue *types.Var) bool {
	return slices.ContainsFunc(b.Starts, func(s *Start) bool {
		return s.Verdict == Pooled && s.task.lasting && slices.ContainsFunc(s.task.ops, func(o op) bool { return o.kind == opRecv && o.place.Var == queue })
	})
}

// isSameOwner reports whether the literal task is handed to the pool that root names inside it.
func (b *builder) isSameOwner(root *types.Var, task *code.Func) bool {
	switch parent := b.Parent(task.Node).(type) {
	case *ast.SendStmt:
		return b.Root(parent.Chan) == root
	case *ast.CallExpr:
		return b.Root(parent.Fun) == root && !slices.ContainsFunc(task.Calls, func(call *ast.CallExpr) bool {
			return code.CalledName(call) == code.CalledName(parent) && code.Text(call.Fun) != code.Text(parent.Fun)
		})
	}
	return false
}

// checkLocks finds a submit that can wait for a task, or run it, while it holds a lock that the task takes.
func (b *builder) checkLocks(launch *Launch, pool *Pool) {
	row := launch.Lib.Row
	waits := row.Role == catalog.Batch || row.Is(catalog.Synchronous) ||
		pool != nil && (pool.onFull == runsInline || pool.blocksOn(row) && nesting{builder: b, outer: launch, pool: pool}.canFill())
	if !waits || launch.Func == nil || !hasKind(b.scan(launch.Func).ops, opLock) {
		return
	}
	for _, held := range b.Locks().Held(launch.Node) {
		for _, task := range launch.Tasks {
			if !held.Shared && slices.ContainsFunc(b.ops(task), func(o op) bool {
				return o.kind == opLock && !o.is(isTry) && o.place.Var == held.Var && (o.place.root == b.Root(held.Expr) || task.Parent == nil && task.Slot(o.place.root) == code.ReceiverSlot && b.Root(launch.Lib.arg(row.Task)) == b.Root(held.Expr))
			}) {
				b.addDeadlock(Deadlock{Node: launch.Node, Kind: SubmitsUnderLock, Pool: launch.Lib.Subject.String(), Lock: held.Ref.String()})
			}
		}
	}
}
