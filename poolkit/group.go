package poolkit

import (
	"context"
	"errors"
	"runtime/pprof"
)

// A Group is a set of tasks on a shared pool that succeed or fail together, like
// an errgroup. Its members are not promised to run at the same time, so they
// must not wait for each other.
type Group struct {
	batch   *batch
	members members
	private bool // whether it is out of its members' reach, so that none can call Go
}

var errAfterWait = errors.New("poolkit: Group.Go was called after Wait had returned")

// NewGroup returns an empty group on p. Its first error or panic cancels the
// running members and skips the rest; see [ContinueOnError].
//
// A task of p must pass the context that it was given, as for [ForEach]. Go and
// Wait then run members in that task's place when no worker takes them.
func NewGroup(ctx context.Context, p *Pool, opts ...BatchOption) *Group {
	if !p.hasGroups.Load() {
		p.hasGroups.Store(true)
	}
	g := new(Group)
	g.batch = newBatch(ctx, p, &g.members, keepsGoing(opts))
	return g
}

// Go adds a member, and waits for room whatever the pool's policy is. If the
// member cannot run, Wait says why.
//
// Members may call Go too. A task of the pool does not wait for room: if there is
// none, Go runs the new member in that task's place before it returns. So hold no
// lock across Go that the new member takes.
func (g *Group) Go(task func(context.Context) error) { g.add(task) }

// Wait returns when no member is running or will start, with the first error.
func (g *Group) Wait() error {
	defer func() { // also after a Goexit on the borrowed slot
		for m := g.members.claim(); m != nil; m = g.members.claim() {
			g.batch.pool.countUnrun(context.Canceled)
		}
	}()
	g.batch.finish()
	return g.batch.result(g.members.skipped.Load() || !g.members.exhausted())
}

// add reports whether the group took the task.
func (g *Group) add(task func(context.Context) error) bool {
	b := g.batch
	m := &member{group: g, task: task, index: int(g.members.added.Add(1))}
	if task == nil {
		b.fail(m.index, errNilTask)
		return false
	}
	if !b.stopped() {
		g.members.unfinished.Add(1)
		if g.place(m) {
			return true
		}
		m.drop()
	}
	g.members.skipped.Store(true)
	return false
}

// place finds room for m, or a seat to run it on, and waits if it has neither.
func (g *Group) place(m *member) bool {
	b, p := g.batch, g.batch.pool
	m.heldAt = p.stamp()
	if g.offer(m) || !g.private && g.runInPlace(m) {
		return true
	}
	if b.loan == nil {
		return p.submit(b.ctx, m, 0, awaitRoom) == nil
	}
	for {
		if b.helpUntil(func() bool { return g.members.unclaimed() <= g.room()/2 }); b.stopped() {
			return false
		}
		if g.offer(m) {
			return true
		}
	}
}

// offer queues m on the pool if there is room. A nested group holds the members
// that find no free worker itself, so that its borrowed slot can reach them.
func (g *Group) offer(m *member) bool {
	b, p := g.batch, g.batch.pool
	if b.loan == nil {
		return p.submit(b.ctx, m, 0, ifRoom) == nil
	}
	if p.handOff(job{task: m, queuedAt: m.heldAt}) {
		return true
	}
	if !g.members.hold(m, g.room()) {
		return false
	}
	b.enlist()
	b.notify()
	return true
}

// room is how many members a nested group holds: as many as the queue would.
func (g *Group) room() int { return max(1, g.batch.pool.config.Queue.capacity) }

// runInPlace runs m on the calling goroutine if that is running a task of the
// pool, whose wait for room might never end. Like a borrower it goes on after
// Shutdown. The group's own lender is left to its loan, which others may hold.
func (g *Group) runInPlace(m *member) bool {
	b, p := g.batch, g.batch.pool
	id := callerID()
	h := p.seatOf(id)
	if h == nil || p.State() >= Stop || b.loan != nil && b.loan.host == h && !b.loan.recalled.Load() {
		return false
	}
	h = h.inner()
	defer p.seat(id, h)()
	defer m.settle()
	m.run(h, job{queuedAt: m.heldAt})
	if h.labels != nil {
		pprof.SetGoroutineLabels(h.labels.Context)
	}
	return true
}

// A memberPolicy stands in for the pool's policy when a member finds the pool
// full. Neither counts a rejection.
type memberPolicy uint8

const (
	ifRoom memberPolicy = iota
	awaitRoom
)

func (m memberPolicy) applyAndUnlock(ctx context.Context, p *Pool, j job, priority int8) error {
	if m == awaitRoom {
		return p.blockAndUnlock(ctx, j, priority)
	}
	p.unlock()
	return p.errRejected
}
