package locks

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// A DoubleCheck is a read, under no lock, that decides whether a variable is
// initialised under one.
type DoubleCheck struct {
	Read   ast.Expr
	Guard  string // the lock or sync.Once around the write
	IsMap  bool   // Read looks up a key
	IsOnce bool   // Guard is a sync.Once
}

// A test is a condition's question whether a variable is still unset.
type test struct {
	read  ast.Expr // the variable, or an element of it
	asked ast.Expr // the boolean that answers
	unset bool     // the answer for an unset variable
}

// DoubleChecks returns the package's double checks.
func (x *Index) DoubleChecks() (checks []DoubleCheck) {
	onces := x.onceCalls()
	for _, f := range x.pkg.Funcs {
		if len(x.ops[f]) > 0 || len(onces[f]) > 0 {
			checks = append(checks, x.doubleChecksIn(f, onces[f])...)
		}
	}
	return checks
}

func (x *Index) onceCalls() map[*code.Func][]*ast.CallExpr {
	calls := map[*code.Func][]*ast.CallExpr{}
	for _, name := range x.pkg.Spelled("Do") {
		fn, ok := x.pkg.Info.Uses[name].(*types.Func)
		if !ok || code.PackagePath(fn) != "sync" {
			continue
		}
		if call := x.pkg.CallOf(name); call != nil && len(call.Args) == 1 {
			f := x.pkg.Enclosing(call)
			calls[f] = append(calls[f], call)
		}
	}
	return calls
}

func (x *Index) doubleChecksIn(f *code.Func, onces []*ast.CallExpr) (checks []DoubleCheck) {
	var lastTaken token.Pos
	for _, o := range x.ops[f] {
		if o.action != release && !o.shared {
			lastTaken = o.call.Pos()
		}
	}
	if len(onces) > 0 {
		lastTaken = max(lastTaken, onces[len(onces)-1].Pos())
	}
	var conditions []ast.Expr
	code.EachStatement(f.Body.List, func(stmt ast.Stmt, _ []ast.Stmt) {
		if s, ok := stmt.(*ast.IfStmt); ok {
			conditions = append(conditions, s.Cond)
		}
	})
	if len(conditions) == 0 || conditions[0].Pos() > lastTaken {
		return nil
	}
	assigned := x.assignments(f, conditions, onces)
	if len(assigned) == 0 {
		return nil
	}
	var tests []test
	for _, condition := range conditions {
		tests = x.appendTests(tests, f, condition)
	}
	for i, t := range tests {
		if t.read.Pos() > lastTaken {
			continue
		}
		if check, ok := x.doubleCheck(f, t, tests[i+1:], assigned[x.pkg.Ref(t.read).Var]); ok {
			checks = append(checks, check)
		}
	}
	return checks
}

// nearest is how many later assignments and tests are tried for one test.
const nearest = 16

func (x *Index) doubleCheck(f *code.Func, t test, rest []test, assignments []assignment) (DoubleCheck, bool) {
	p := x.pkg
	first, _ := slices.BinarySearchFunc(assignments, t.asked.Pos(), func(a assignment, pos token.Pos) int { return int(a.at.Pos() - pos) })
	for _, a := range assignments[first:min(first+nearest, len(assignments))] {
		path := p.PathOf(t.read)
		if a.target != nil && p.PathOf(a.target) != path || x.CoverAt(t.read) != Bare {
			continue
		}
		check := DoubleCheck{Read: t.read, IsMap: x.isLookup(t.read), IsOnce: a.once}
		write := a.at
		if a.once {
			check.Guard = p.Receiver(write.(*ast.CallExpr).Fun).String()
		} else if held := slices.DeleteFunc(x.Held(write), func(l Lock) bool { return l.Shared }); len(held) > 0 {
			check.Guard = held[len(held)-1].String()
		}
		// With no second check, the function may be the only writer, and lock for its readers alone.
		again := a.once || slices.ContainsFunc(rest[:min(nearest, len(rest))], func(second test) bool {
			return second.read != t.read && p.PathOf(second.read) == path && x.needed(second) == x.needed(t) && x.decides(f, second, write) && x.CoverAt(second.read) != Bare
		})
		if check.Guard != "" && x.decides(f, t, write) && (again || x.needed(t) && x.isGetter(f, t.read)) && !x.callersLock(f) {
			return check, true
		}
	}
	return DoubleCheck{}, false
}

// decides reports whether write is reached when t finds its variable unset, and
// only then.
func (x *Index) decides(f *code.Func, t test, write ast.Node) bool {
	condition, outcome, _ := x.pkg.Branch(t.asked, t.unset)
	if condition == nil {
		return false
	}
	graph := x.pkg.Graph(f)
	step, target := graph.At(condition), graph.At(write)
	if step == nil || target == nil || len(step.Next) != 2 {
		return false
	}
	reaches := func(edge int) bool { return flow.Find(step.Next[edge], flow.Is(target), flow.Is(step)) != nil }
	return reaches(0) == outcome && reaches(1) != outcome
}

// needed reports whether nothing but an unset variable takes t's condition that way.
func (x *Index) needed(t test) bool {
	_, _, sure := x.pkg.Branch(t.asked, t.unset)
	return sure
}

// isGetter reports whether anyone can call f, and gets the variable from it.
func (x *Index) isGetter(f *code.Func, read ast.Expr) bool {
	if f.Obj == nil || !f.Obj.Exported() && x.pkg.Ref(read).Var.IsField() {
		return false
	}
	return slices.ContainsFunc(x.pkg.Returned(f, 0), func(result code.Ref) bool {
		return result.Expr != nil && x.pkg.PathOf(result.Expr) == x.pkg.PathOf(read)
	})
}

// callersLock reports whether every caller of f holds a lock, which may keep
// the other writers out.
func (x *Index) callersLock(f *code.Func) bool {
	calls, all := x.pkg.Callers(f)
	return all && !slices.ContainsFunc(calls, func(call *ast.CallExpr) bool { return x.CoverAt(call) != Locked })
}
