package locks

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// A history is what happens to one lock in one function.
type history struct {
	*function
	lock   Lock
	bit    set
	own    []event
	tokens map[types.Object]bool // see tellsHeld
	intent *intent
}

func newHistory(fn *function, lock Lock, bit set) *history {
	h := &history{function: fn, lock: lock, bit: bit}
	for _, e := range fn.events {
		if e.locks&bit != 0 {
			h.own = append(h.own, e)
		}
	}
	return h
}

// acquires returns the events that take the lock and leave its release open.
// A function that starts by releasing was called with the lock, and takes it
// again for its caller.
func (h *history) acquires() (events []event) {
	first := slices.IndexFunc(h.own, func(e event) bool { return e.action <= release })
	if first < 0 || h.own[first].action == release {
		return nil
	}
	for _, e := range h.own {
		if e.action == acquire && h.before[e.step].promised&h.bit == 0 {
			events = append(events, e)
		}
	}
	return events
}

func (h *history) does(step *flow.Step, test func(action) bool) bool {
	return slices.ContainsFunc(h.at[step], func(e event) bool { return e.locks&h.bit != 0 && test(e.action) })
}

func (h *history) frees(step *flow.Step) bool {
	return h.does(step, func(a action) bool { return a >= release })
}

func (h *history) takes(step *flow.Step) bool {
	return h.does(step, func(a action) bool { return a == acquire })
}

// unlocks leaves out the events that only might release the lock: they silence
// a path, but do not show that the other paths should release it too.
func (h *history) unlocks(step *flow.Step) bool {
	return h.does(step, func(a action) bool { return a >= release && a != mayRelease })
}

// exits returns the exits that can be reached from taken with the lock held.
func (h *history) exits(taken event) (exits []code.Exit) {
	from := taken.step
	if taken.edge != everyEdge {
		from = from.Next[taken.edge]
	}
	if flow.Find(from, h.unlocks, h.takes) == nil {
		return nil
	}
	loop := h.pkg.LoopAround(taken.node)
	changes, settled := h.changesIn(loop), h.settledFrom(taken)
	var head *flow.Step
	if loop != nil {
		head = h.graph.Head(loop)
	}
	var returns []*ast.ReturnStmt
	var nextRound, takenAgain bool
	flow.Find(from, flow.Never, func(s *flow.Step) bool {
		nextRound = nextRound || s == head
		switch {
		case s == head && changes, h.frees(s), h.tellsHeld(s), h.pkg.Dies(s.Node), s.Node != nil && s.Node.Pos() >= settled:
			return true
		case h.takes(s):
			takenAgain = true
			return true
		case s.Return() != nil:
			returns = append(returns, s.Return())
		}
		return false
	})
	returns = slices.DeleteFunc(returns, h.keepsOnPurpose)
	if loop != nil && (nextRound || takenAgain || len(returns) > 0) {
		after := func(ret *ast.ReturnStmt) bool { return ret.Pos() >= loop.End() }
		wrong := takenAgain || slices.ContainsFunc(returns, after) || nextRound && changes && !h.intention().declared
		if wrong && !h.freedAfter(loop) {
			if exits = h.leavesRound(taken, loop, nextRound, nextRound && !changes && takenAgain); exits != nil {
				// The other returns are reached with the lock only by way of these.
				returns = slices.DeleteFunc(returns, func(ret *ast.ReturnStmt) bool { return after(ret) || ret.Pos() < taken.node.Pos() })
			}
		}
	}
	for _, ret := range returns {
		exits = append(exits, code.ExitBy(h.code, ret))
	}
	return exits
}

// leavesRound returns the branch statements that end a round of loop with the
// lock held or, if there is none and the next round would block, the loop's end.
func (h *history) leavesRound(taken event, loop ast.Stmt, nextRound, blocks bool) (exits []code.Exit) {
	rest := h.pkg.Following(taken.node)
	if test, ok := h.pkg.Parent(taken.step.Node).(*ast.IfStmt); ok && taken.edge == 0 {
		rest = test.Body.List
	}
	code.Jumps(rest, func(stmt ast.Stmt) bool {
		step := h.graph.At(stmt)
		return step != nil && (h.frees(step) || h.pkg.Dies(stmt))
	}, func(stmt ast.Stmt) bool {
		if branch, ok := stmt.(*ast.BranchStmt); ok && (nextRound || branch.Tok != token.CONTINUE || branch.Label != nil) {
			exits = append(exits, code.ExitBy(h.code, stmt))
		}
		return true
	})
	if exits == nil && blocks {
		return []code.Exit{code.EndOf(loop, "the loop")}
	}
	return exits
}

// changesIn reports whether each round of loop may mean another lock by the same name.
func (h *history) changesIn(loop ast.Stmt) bool {
	if loop == nil {
		return false
	}
	root := h.lock.Path.Root
	return root == nil || strings.ContainsAny(h.lock.Path.Steps, "[(") ||
		slices.ContainsFunc(h.pkg.Writes(root), func(w code.Write) bool { return w.Kind != code.Addressed && code.Within(w.Node, loop) })
}

// freedAfter reports whether the next thing that happens to the lock after loop
// is a release: then the loop is meant to be left with it.
func (h *history) freedAfter(loop ast.Stmt) bool {
	rest := code.From(h.own, loop.End(), func(e event) ast.Node { return e.node })
	return len(rest) > 0 && rest[0].action >= release
}
