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
	if d.paidFirst() {
		return false
	}
	adds := d.addsIn(d.pkg.Enclosing(d.launch), d.Group)
	if len(adds) == 0 {
		return len(d.addsIn(d.Task, d.Group)) == 0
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

// skippedRounds returns the continue statements that pass over the Done for an
// item received from a channel.
func (d *Debt) skippedRounds() (exits []code.Exit) {
	var seen ast.Node
	for _, call := range d.calls {
		block := d.pkg.Parent(d.pkg.Parent(call))
		if block == seen {
			continue
		}
		seen = block
		var round []ast.Stmt
		switch block := block.(type) {
		case *ast.CommClause:
			if receive, ok := block.Comm.(*ast.AssignStmt); ok && len(receive.Lhs) == 1 {
				round = block.Body
			}
		case *ast.BlockStmt:
			if loop, ok := d.pkg.Parent(block).(*ast.RangeStmt); ok && code.IsChan(d.pkg.TypeOf(loop.X)) {
				round = block.List
			}
		}
		code.Jumps(round, func(stmt ast.Stmt) bool {
			nested := false
			code.Lists(stmt, func([]ast.Stmt) { nested = true })
			return !nested && (d.settles(stmt) || d.requeues(stmt) || d.pkg.Dies(stmt))
		}, func(stmt ast.Stmt) bool {
			if branch, ok := stmt.(*ast.BranchStmt); ok && branch.Tok == token.CONTINUE && !slices.ContainsFunc(d.pkg.Guards(stmt), d.testsForNil) {
				exits = append(exits, code.ExitBy(d.Task, stmt))
			}
			return true
		})
	}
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

// requeues reports whether stmt passes the round's item on, with its debt.
func (d *Debt) requeues(stmt ast.Stmt) (found bool) {
	var item ast.Expr
	for parent := range d.pkg.Ancestors(stmt) {
		if loop, ok := parent.(*ast.RangeStmt); ok && code.IsChan(d.pkg.TypeOf(loop.X)) {
			item = loop.Key
		} else if clause, ok := parent.(*ast.CommClause); ok {
			if receive, ok := clause.Comm.(*ast.AssignStmt); ok {
				item = receive.Lhs[0]
			}
		}
	}
	v := d.pkg.Ref(item).Var
	return v != nil && d.passesOn(stmt, v)
}

// passesOn reports whether node sends v, or stores it for later.
func (d *Debt) passesOn(node ast.Node, v *types.Var) (found bool) {
	is := func(expr ast.Expr) bool { return d.pkg.Ref(expr).Var == v }
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SendStmt:
			found = found || is(n.Value)
		case *ast.CallExpr:
			found = found || d.pkg.Builtin(n) == "append" && slices.ContainsFunc(n.Args[1:], is)
		}
		return !found
	})
	return found
}

// settles reports whether node calls Done, or may leave that to other code.
func (d *Debt) settles(node ast.Node) bool {
	return d.reaches(node, deepestHelper) || d.path.Steps != "" && d.passesOn(node, d.path.Root)
}

// deepestHelper is how many calls away a Done is still seen.
const deepestHelper = 2

// reaches reports whether node uses the group for more than Wait or a positive
// Add, or names a function that does.
func (d *Debt) reaches(node ast.Node, depth int) (found bool) {
	ast.Inspect(node, func(n ast.Node) bool {
		if found {
			return false
		}
		switch n := n.(type) {
		case *ast.CallExpr:
			if sel, ok := n.Fun.(*ast.SelectorExpr); ok && d.pkg.Receiver(sel).Var == d.Group.Var {
				switch sel.Sel.Name {
				case "Wait":
					return false
				case "Add":
					count, known := d.pkg.Int(n.Args[0])
					found = known && count < 0
					return false
				case "Done":
					found = true
				}
			}
		case *ast.Ident:
			switch obj := d.pkg.Object(n).(type) {
			case *types.Var:
				found = obj == d.Group.Var || code.IsLocal(obj) && code.IsFunc(obj.Type()) && depth > 0 &&
					slices.ContainsFunc(d.pkg.Trace(code.Ref{Var: obj}).Origins, func(o code.Ref) bool { return d.reaches(o.Expr, depth-1) })
			case *types.Func:
				found = d.helps(d.pkg.Declared(obj), depth)
			}
		}
		return true
	})
	return found
}

func (d *Debt) helps(f *code.Func, depth int) bool {
	if f == nil || depth == 0 || code.IsLocal(d.Group.Var) {
		return false
	}
	found, known := d.helpers[f]
	if !known {
		if d.helpers == nil {
			d.helpers = map[*code.Func]bool{}
		}
		found = d.reaches(f.Body, depth-1)
		d.helpers[f] = found
	}
	return found
}

// excuses returns what may tell the runs that owe a Done from those that do not:
// the terms of a condition on the Add, and the flags that Done is called under.
func (d *Debt) excuses() map[types.Object]bool {
	excuses := map[types.Object]bool{}
	for _, add := range d.addsIn(d.pkg.Enclosing(d.launch), d.Group) {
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
				excuses[term] = excuses[term] || d.isFlag(term)
			}
		}
	}
	return excuses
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

// Exposed returns the first Done that is not deferred and follows a call, so
// that a panic can pass over it, or nil.
func (d *Debt) Exposed() *ast.CallExpr {
	graph := d.pkg.Graph(d.Task)
	if slices.ContainsFunc(d.Task.Calls, func(call *ast.CallExpr) bool {
		deferred, ok := d.pkg.Parent(call).(*ast.DeferStmt)
		return ok && d.settles(deferred)
	}) {
		return nil
	}
	for _, call := range d.calls {
		if step := graph.At(call); step != nil && flow.FindBefore(step, func(s *flow.Step) bool { return d.pkg.MayPanic(s.Node) }, flow.Never) != nil {
			return call
		}
	}
	return nil
}
