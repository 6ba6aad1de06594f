package model

import (
	"go/ast"
	"slices"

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
	SendsUnread
	FeedsOwnQueue
	FeedsBeforeReading
)

// A Deadlock is a task that blocks on the pool that runs it.
type Deadlock struct {
	Node    ast.Node // what blocks
	Kind    DeadlockKind
	Pool    string
	Lock    string // for SubmitsUnderLock
	Channel string // for SendsUnread and FeedsBeforeReading
	// Lends is set for a pool whose batches can run on the slot of the task.
	Lends bool
}

func (b *builder) findDeadlocks() {
	for _, launch := range b.Launches {
		if launch.Lib == nil {
			continue
		}
		// poolkit's pools are all bounded, so even one that is made out of sight can fill.
		if pools := b.poolsOf(launch.Lib.Subject); len(pools) == 1 {
			b.checkLaunch(launch, pools[0])
		} else if launch.Lib.Row.Package == catalog.PoolkitPath {
			b.checkLaunch(launch, nil)
		}
	}
	for _, s := range b.Starts {
		b.checkReentry(s)
		b.checkUnread(s)
		b.checkJobChannel(s)
	}
	b.checkTaskChannels()
	b.checkImportedPools()
	b.Deadlocks = firstOfEach(b.Deadlocks, func(d Deadlock) ast.Node { return d.Node })
}

// checkLaunch examines each task of launch: those written there, and those that callers of a wrapper pass.
func (b *builder) checkLaunch(launch *Launch, pool *Pool) {
	n := nesting{builder: b, outer: launch, pool: pool, own: b.identity(launch.Lib.Subject.Expr)}
	n.checkTasks(launch.Lib.arg(launch.Lib.Row.Task), launch.Tasks)
	if launch.Lib.Row.Task == 0 && pool != nil && pool.Lib != nil { // a pool that is made with its one function
		function := pool.Lib.arg(pool.Row.Task)
		n.checkTasks(function, b.functions(function))
	}
	s := b.starts[launch.Node]
	if s == nil || launch.Func == nil || launch.Func.Slot(s.task.launches()) == code.NoSlot || !b.mayWalk(launch.Func) {
		return
	}
	calls, _ := b.Callers(launch.Func)
	for _, call := range calls {
		wrapped, written := n, b.Arg(call, launch.Func.Slot(s.task.launches())).Expr
		wrapped.own, wrapped.wrapped = b.inCaller(n.own, launch.Func, call), true
		wrapped.checkTasks(written, b.functions(written))
	}
}

func (n nesting) checkTasks(written ast.Expr, tasks []*code.Func) {
	n.written = written
	for _, n.task = range tasks {
		n.reachable(n.task, deepestOp, n.check)
		if !n.wrapped {
			n.checkLocks()
		}
	}
}

func (b *builder) addDeadlock(d Deadlock) { b.Deadlocks = append(b.Deadlocks, d) }

// checkLocks finds a submit that can wait for its task, or run it, while it holds a lock that the task takes.
func (n nesting) checkLocks() {
	launch, row := n.outer, n.outer.Lib.Row
	waits := row.Role == catalog.Batch || row.Is(catalog.Synchronous) ||
		n.pool != nil && (n.pool.onFull == runsInline || n.pool.blocksOn(row) && n.canFill())
	if !waits || launch.Func == nil || !hasKind(n.scan(launch.Func).ops, opLock) {
		return
	}
	for _, held := range n.Locks().Held(launch.Node) {
		if !held.Shared && slices.ContainsFunc(n.ops(n.task), func(o op) bool {
			return o.kind == opLock && !o.is(isTry) && o.place.Var == held.Var &&
				n.outsideTask(code.Path{Root: o.place.root}).Root == n.identity(held.Expr).Root
		}) {
			n.addDeadlock(Deadlock{Node: launch.Node, Kind: SubmitsUnderLock, Pool: launch.Lib.Subject.String(), Lock: held.String()})
		}
	}
}
