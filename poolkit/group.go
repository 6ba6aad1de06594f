package poolkit

import (
	"context"
	"errors"
)

// A Group is a set of tasks on a shared pool that succeed or fail together, like
// an errgroup. Its members are not promised to run at the same time, so they
// must not wait for each other.
type Group struct {
	batch   *batch
	members members
}

var errAfterWait = errors.New("poolkit: Group.Go was called after Wait had returned")

// NewGroup returns an empty group on p. Its first error or panic cancels the
// running members and skips the rest; see [ContinueOnError].
//
// A task of p must pass the context that it was given, as for [ForEach]. Go and
// Wait then run members in that task's place when no worker takes them.
func NewGroup(ctx context.Context, p *Pool, opts ...BatchOption) *Group {
	g := new(Group)
	g.batch = newBatch(ctx, p, &g.members, opts)
	return g
}

// Go adds a member, and waits for room whatever the pool's policy is. If the
// member cannot run, Wait says why.
//
// A member that adds to its own group can therefore deadlock a full pool. It
// should make a new group from its own context instead.
func (g *Group) Go(task func(context.Context) error) { g.add(task) }

// Wait returns when no member is running or will start, with the first error.
func (g *Group) Wait() error {
	g.batch.finish()
	for m := g.members.claim(); m != nil; m = g.members.claim() {
		g.batch.pool.countUnrun(context.Canceled)
	}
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

// place queues m on the pool. A nested group holds the members that find no free
// worker itself, as many as the queue would, so its borrowed slot can reach them.
func (g *Group) place(m *member) bool {
	b, p := g.batch, g.batch.pool
	if b.loan == nil {
		return p.submit(b.ctx, m, 0, Block) == nil
	}
	m.heldAt = p.stamp()
	if p.handOff(job{task: m, queuedAt: m.heldAt}) {
		return true
	}
	room := max(1, p.config.Queue.capacity)
	for !g.members.hold(m, room) {
		if b.helpUntil(func() bool { return g.members.unclaimed() < room }); b.stopped() {
			return false
		}
	}
	b.enlist()
	b.notify()
	return true
}
