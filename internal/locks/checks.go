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
	tests := x.tests(f, assigned)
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
	p, path := x.pkg, x.pkg.PathOf(t.read)
	assignments = code.From(assignments, t.asked.Pos(), func(a assignment) ast.Node { return a.at })
	taken := code.From(x.ops[f], t.read.Pos(), func(o op) ast.Node { return o.call })
	for _, a := range assignments[:min(nearest, len(assignments))] {
		if !a.once && (len(taken) == 0 || taken[0].action == release || taken[0].call.Pos() > a.at.Pos()) ||
			a.target != nil && p.PathOf(a.target) != path {
			continue
		}
		// With no second check, the function may be the only writer, and lock for its readers alone.
		seconds := slices.DeleteFunc(slices.Clone(rest[:min(nearest, len(rest))]), func(second test) bool {
			return second.read == t.read || second.read.Pos() > a.at.Pos() || p.PathOf(second.read) != path || x.needed(second) != x.needed(t)
		})
		plain := a.once || x.needed(t) && x.isGetter(f, t.read)
		if !plain && len(seconds) == 0 || x.CoverAt(t.read) != Bare {
			continue
		}
		guard := x.guardOf(a)
		confirms := func(second test) bool { return x.CoverAt(second.read) != Bare && x.decides(f, second, a.at) }
		if guard != "" && x.decides(f, t, a.at) && (plain || slices.ContainsFunc(seconds, confirms)) && !x.callersLock(f) {
			return DoubleCheck{Read: t.read, Guard: guard, IsMap: x.isLookup(t.read), IsOnce: a.once}, true
		}
	}
	return DoubleCheck{}, false
}

// guardOf names the Once, or the last exclusive lock, under which a is made, or
// returns "".
func (x *Index) guardOf(a assignment) (name string) {
	if a.once {
		return x.pkg.Receiver(a.at.(*ast.CallExpr).Fun).String()
	}
	for _, lock := range x.Held(a.at) {
		if !lock.Shared {
			name = lock.String()
		}
	}
	return name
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
	astray := func(s *flow.Step) bool { return s == step || s.Node != nil && s.Node.Pos() >= write.End() }
	reaches := func(edge int) bool { return flow.Find(step.Next[edge], flow.Is(target), astray) != nil }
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
	last, ok := f.Body.List[len(f.Body.List)-1].(*ast.ReturnStmt)
	return ok && len(last.Results) > 0 && x.pkg.PathOf(last.Results[0]) == x.pkg.PathOf(read)
}

// callersLock reports whether every caller of f holds a lock, which may keep
// the other writers out.
func (x *Index) callersLock(f *code.Func) bool {
	calls, all := x.pkg.Callers(f)
	return all && !slices.ContainsFunc(calls, func(call *ast.CallExpr) bool { return x.CoverAt(call) != Locked })
}
