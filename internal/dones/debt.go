package dones

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// A Debt is a task's duty to call Done on one group.
type Debt struct {
	*Index
	Group    code.Ref
	Task     *code.Func
	launch   ast.Node
	presumed bool // the launch is not seen
	path     code.Path
	calls    []*ast.CallExpr
	helpers  map[*code.Func]bool // see helps
}

// owed reports whether each run of the task is counted by someone else's Add.
func (d *Debt) owed() bool {
	if d.paidFirst() || d.isOptional() || d.onlyPaysAtDeath() {
		return false
	}
	adds := d.addsIn(d.pkg.Enclosing(d.launch), d.launch, d.Group)
	if len(adds) == 0 {
		return len(d.addsIn(d.Task, d.calls[0], d.Group)) == 0 && !d.isWakeUp()
	}
	// One Add(1) for a loop of tasks waits for the first that has an answer.
	loop := d.pkg.LoopAround(d.launch)
	return loop == nil || d.eachRound() || slices.ContainsFunc(adds, func(add *ast.CallExpr) bool {
		n, known := d.pkg.Int(add.Args[0])
		return !known || n != 1 || d.pkg.LoopAround(add) != nil
	})
}

// paidFirst reports whether the task begins by deferring Done, as most do.
func (d *Debt) paidFirst() bool {
	first, ok := d.Task.Body.List[0].(*ast.DeferStmt)
	return ok && slices.ContainsFunc(d.calls, func(call *ast.CallExpr) bool { return code.Within(call, first) })
}

// isOptional reports whether the task defers Done only under a condition on something that
// it is given. That is how it tells the runs that were counted.
func (d *Debt) isOptional() bool {
	return !slices.ContainsFunc(d.calls, func(call *ast.CallExpr) bool {
		guards := d.pkg.Guards(call)
		return !isDefer(d.pkg.Parent(call)) || len(guards) != 1 || slices.ContainsFunc(d.pkg.Terms(guards[0]), func(term types.Object) bool {
			return d.pkg.DeclaredIn(term, d.Task.Body)
		})
	})
}

// onlyPaysAtDeath reports whether a lone task ends the process right after each Done. The Wait is then meant never to return.
func (d *Debt) onlyPaysAtDeath() bool {
	return d.pkg.LoopAround(d.launch) == nil && !slices.ContainsFunc(d.calls, func(call *ast.CallExpr) bool {
		rest := d.pkg.Following(call)
		if isDefer(d.pkg.Parent(call)) || len(rest) != 1 || code.StatementCall(rest[0]) == nil {
			return true
		}
		last := code.StatementCall(rest[0])
		endsOnlyTheTask := slices.Contains([]string{"testing", "runtime"}, code.PackagePath(d.pkg.Callee(last)))
		return endsOnlyTheTask || !d.pkg.NeverReturns(last)
	})
}

// isWakeUp reports whether the task calls Done only where it flips a shared flag. The group then counts a waiter, not the tasks.
func (d *Debt) isWakeUp() bool {
	return !slices.ContainsFunc(d.calls, func(call *ast.CallExpr) bool {
		guards := d.pkg.Guards(call)
		return len(guards) == 0 || !slices.ContainsFunc(d.pkg.Terms(guards[0]), func(term types.Object) bool {
			flag, ok := term.(*types.Var)
			return ok && d.isFlag(flag) && !code.IsLocal(flag) && slices.ContainsFunc(d.pkg.Writes(flag), func(w code.Write) bool {
				return code.Within(w.Node, d.pkg.Parent(guards[0]))
			})
		})
	})
}

// eachRound reports whether the task calls Done for each item that it works on.
func (d *Debt) eachRound() bool {
	graph := d.pkg.Graph(d.Task)
	return slices.ContainsFunc(d.calls, func(call *ast.CallExpr) bool {
		step := graph.At(call)
		return step != nil && d.pkg.LoopAround(step.Node) != nil && flow.Find(step, flow.Is(step), flow.Never) != nil
	})
}

// Skips returns the exits that can be reached with Done not called, deferred or
// left to other code.
func (d *Debt) Skips() (exits []code.Exit) {
	if d.eachRound() {
		return d.skippedRounds()
	}
	// A group that the task gets while it runs is not owed from its start.
	if root := d.path.Root; root == nil || d.pkg.DeclaredIn(root, d.Task.Body) {
		return nil
	}
	excuses := d.excuses()
	flow.Find(d.pkg.Graph(d.Task).Entry, func(s *flow.Step) bool {
		if ret := s.Return(); ret != nil && !slices.ContainsFunc(d.pkg.Guards(ret), d.lacksOwner) {
			exits = append(exits, code.ExitBy(d.Task, ret))
		}
		return false
	}, func(s *flow.Step) bool {
		if s.Node == nil {
			return false
		}
		return d.settles(s.Node) || d.pkg.Dies(s.Node) ||
			len(s.Next) == 2 && slices.ContainsFunc(d.pkg.Terms(s.Node), func(term types.Object) bool { return excuses[term] })
	})
	return exits
}

// lacksOwner reports whether condition holds only if the group's owner is nil,
// when nobody can have counted the task.
func (d *Debt) lacksOwner(condition ast.Expr) bool {
	return d.testsForNil(condition) && d.pkg.PathOf(condition.(*ast.BinaryExpr).X).Contains(d.path)
}

// testsForNil reports whether condition asks if there is an item, or a group.
func (d *Debt) testsForNil(condition ast.Expr) bool {
	test, ok := condition.(*ast.BinaryExpr)
	return ok && test.Op == token.EQL && d.pkg.Info.Types[test.Y].IsNil() && !code.IsError(d.pkg.TypeOf(test.X))
}

// excuses returns what may tell the runs that owe a Done from those that do not:
// the terms of a condition on the Add, and the flags that Done is called under.
func (d *Debt) excuses() map[types.Object]bool {
	excuses := map[types.Object]bool{}
	for _, add := range d.counting() {
		for _, guard := range d.pkg.Guards(add) {
			if !slices.Contains(d.pkg.Guards(d.launch), guard) {
				for _, term := range d.pkg.Terms(guard) {
					excuses[term] = true
				}
			}
		}
	}
	for _, call := range d.calls {
		for _, guard := range d.pkg.Guards(call) {
			for _, term := range d.pkg.Terms(guard) {
				if d.isFlag(term) {
					excuses[term] = true
				}
			}
		}
	}
	return excuses
}

// counting returns the calls of Add that may count the task: those near its
// launch or, if there are none, the first in the package.
func (d *Debt) counting() []*ast.CallExpr {
	adds := d.addsIn(d.pkg.Enclosing(d.launch), d.launch, d.Group)
	if len(adds) > 0 {
		return adds
	}
	const most = 64
	uses := d.pkg.Uses(d.Group.Var)
	for _, use := range uses[:min(most, len(uses))] {
		if add, ok := d.pkg.Parent(d.pkg.Whole(use)).(*ast.SelectorExpr); ok && add.Sel.Name == "Add" && d.pkg.CallOf(add) != nil {
			adds = append(adds, d.pkg.CallOf(add))
		}
	}
	return adds
}

// isFlag reports whether term is an atomic operation, or a boolean that is not
// the outcome of the task's own work.
func (d *Debt) isFlag(term types.Object) bool {
	v, ok := term.(*types.Var)
	if !ok {
		return term.Pkg().Path() == "sync/atomic"
	}
	return code.IsBasic(v.Type(), types.IsBoolean) && (!d.pkg.DeclaredIn(v, d.Task.Body) || len(d.pkg.Writes(v)) > 1)
}

// Exposed returns the first Done that is not deferred and follows a call whose panic
// is recovered, by the task or by its pool, or nil.
func (d *Debt) Exposed(poolRecovers bool) *ast.CallExpr {
	from := d.Task.Body.Pos()
	if !poolRecovers {
		if from = d.pkg.RecoversFrom(d.Task); !from.IsValid() {
			return nil
		}
	}
	isRecovered := func(s *flow.Step) bool { return d.pkg.MayPanic(s.Node) && s.Node.Pos() > from }
	graph := d.pkg.Graph(d.Task)
	if slices.ContainsFunc(d.Task.Calls, func(call *ast.CallExpr) bool {
		stmt := d.pkg.Parent(call)
		return isDefer(stmt) && d.settles(stmt)
	}) {
		return nil
	}
	for _, call := range d.calls {
		if step := graph.At(call); step != nil && flow.FindBefore(step, isRecovered, flow.Never) != nil {
			return call
		}
	}
	return nil
}
