package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// checkWorkers finds hand-written workers whose input is dropped while they still wait on it.
func (b *builder) checkWorkers(s *Start) {
	t, workers := s.task, s.Repeat
	if s.leak != nil {
		workers = s.leak.many
	} else if s.loop != nil {
		workers = b.repetition(s.loop, s.Node)
	}
	waits := slices.ContainsFunc(t.ops, func(o op) bool { return o.isAny(opRecv, opWait) && o.is(isLooped) && !o.is(isPolled|isTimer) })
	if workers.Frequency != Fixed || s.Limit != nil || !t.lasting || !waits || s.Func.RunsOnce() || len(s.Pools) > 0 && s.leak != nil {
		return
	}
	if !b.custodyOf(s).orphaned {
		b.checkOverwritten(s)
		return
	}
	c := &inquiry{builder: b, start: s, graph: b.Graph(s.Func), step: b.Graph(s.Func).At(s.Node)}
	if c.step == nil || c.joinedAside() || b.awaitsSignal(s) || slices.ContainsFunc(t.owners, func(v *types.Var) bool { return b.isStoppedAside(s.Func, v) }) {
		return
	}
	stops := c.near(s.Func.Body, func(o op) bool { return c.ends(o) || o.kind == opWait && c.awaits(o) })
	if slices.ContainsFunc(stops, func(o op) bool { return o.node.Pos() < s.Node.Pos() }) {
		return
	}
	// A function that goes on to serve is left when the program ends.
	serving := c.near(s.Func.Body, func(o op) bool {
		return serves(o) && o.node.Pos() > s.Node.End() && s.Repeat.Frequency < PerEvent && c.isServing(o)
	})
	if len(stops) > 0 && b.isSeenRepeated(s.Func) {
		serving = nil
	}
	exit, found := c.exitAvoiding([]*flow.Step{c.step}, append(stops, serving...))
	if !found {
		return
	}
	if len(stops) == 0 {
		exit = nil // serving is no stop that the exit could be said to skip
	} else if b.endsProgram(s.Func) {
		return
	}
	name := "the workers"
	if len(t.owners) > 0 {
		name = t.owners[0].Name()
	}
	b.PoolLeaks = append(b.PoolLeaks, PoolLeak{Node: s.Node, Name: name, Exit: exit, Endless: t.endless && len(t.channels) == 0})
	s.Repeat, s.Verdict, s.Outlives = workers, Pooled, false
}

// awaitsSignal reports whether the function of s goes on to wait for the operating system to end the program.
func (b *builder) awaitsSignal(s *Start) bool {
	return slices.ContainsFunc(s.Func.Calls, func(call *ast.CallExpr) bool {
		return code.CalledName(call) == "Notify" && code.PackagePath(b.Callee(call)) == "os/signal"
	}) && slices.ContainsFunc(b.ops(s.Func), func(o op) bool {
		return o.kind == opRecv && o.depth == 0 && !o.is(isSelected|isPolled|isLooped) && o.node.Pos() > s.Node.End()
	}) && !b.isSeenRepeated(s.Func)
}

// isServing reports whether o waits for the outside world, not for the workers' results.
func (c *inquiry) isServing(o op) bool {
	return o.kind != opRecv || !c.has(c.start.task.ops, o.place, opSend)
}
