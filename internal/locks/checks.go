package locks

import (
	"go/ast"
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

// DoubleChecks returns the package's double checks.
func (x *Index) DoubleChecks() (checks []DoubleCheck) {
	onces, q := x.onceCalls(), &questions{Index: x}
	for _, f := range x.pkg.Funcs {
		if len(onces[f]) > 0 || x.locksLater(f) {
			checks = append(checks, x.doubleChecksIn(f, q.tests(f), onces[f])...)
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

// locksLater reports whether f takes an exclusive lock after its first statement, as few do.
func (x *Index) locksLater(f *code.Func) bool {
	ops := x.spelled[f]
	if len(ops) > 0 && ops[0].call == code.StatementCall(f.Body.List[0]) {
		ops = ops[1:]
	}
	return slices.ContainsFunc(ops, func(o op) bool { return o.action != release && !o.shared })
}

func (x *Index) doubleChecksIn(f *code.Func, tests []test, onces []*ast.CallExpr) (checks []DoubleCheck) {
	var assigned map[string][]assignment
	for i, t := range tests {
		// With no second check, the function may be the only writer, and lock for its readers alone.
		seconds := x.repeats(f, t, tests[i+1:min(i+1+nearest, len(tests))])
		getter := x.isGetter(f, t) && x.needed(t)
		if len(onces) == 0 && len(seconds) == 0 && !getter || !x.asksUnset(t) {
			continue
		}
		if assigned == nil {
			assigned = x.assignments(f, tests, onces)
		}
		later := code.From(assigned[t.name], t.asked.Pos(), func(a assignment) ast.Node { return a.at })
		for _, a := range later[:min(nearest, len(later))] {
			plain := a.once || getter
			if !plain && !slices.ContainsFunc(seconds, func(second test) bool { return x.mayDecide(second, a.at) }) {
				continue
			}
			if guard := x.skippedGuard(f, t, a); guard != "" && (plain || x.confirms(f, t, seconds, a.at)) && !x.callersLock(f) && (!a.once || !isLockedByCallers(f)) {
				checks = append(checks, DoubleCheck{Read: t.read, Guard: guard, IsMap: x.isLookup(t.read), IsOnce: a.once})
				break
			}
		}
	}
	return checks
}

// skippedGuard names the guard of a, if t decides on a while it holds no lock, or returns "".
func (x *Index) skippedGuard(f *code.Func, t test, a assignment) string {
	if (a.once || x.locksBetween(f, t.read, a.at)) && x.mayDecide(t, a.at) && x.initialises(f, a, t.read) && x.CoverAt(t.read) == Bare && x.decides(f, t, a.at) {
		return x.guardOf(a)
	}
	return ""
}

// confirms reports whether one of seconds decides on write as t does, but under a lock.
func (x *Index) confirms(f *code.Func, t test, seconds []test, write ast.Node) bool {
	return slices.ContainsFunc(seconds, func(second test) bool {
		return x.mayDecide(second, write) && x.asksUnset(second) && x.needed(second) == x.needed(t) &&
			x.CoverAt(second.read) != Bare && x.decides(f, second, write)
	})
}

// nearest is how many later assignments and tests are tried for one test.
const nearest = 16

// locksBetween reports whether the next op of f after read takes a lock, and comes before write.
func (x *Index) locksBetween(f *code.Func, read, write ast.Node) bool {
	next := code.From(x.spelled[f], read.Pos(), op.node)
	return len(next) > 0 && next[0].action != release && next[0].call.Pos() <= write.Pos()
}

// repeats returns those of the later tests that ask t's question again, after a lock is taken.
func (x *Index) repeats(f *code.Func, t test, later []test) (seconds []test) {
	for _, second := range later {
		if second.name == t.name && x.locksBetween(f, t.read, second.read) && x.pkg.PathOf(second.read) == x.pkg.PathOf(t.read) {
			seconds = append(seconds, second)
		}
	}
	return seconds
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

// mayDecide is decides by the text alone: write is in the if statement of t, or
// comes after one that has a way out.
func (x *Index) mayDecide(t test, write ast.Node) (may bool) {
	if t.asked.Pos() > write.Pos() {
		return false
	}
	code.EachStatement([]ast.Stmt{t.in}, func(stmt ast.Stmt, _ []ast.Stmt) {
		switch stmt.(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			may = true
		case *ast.ExprStmt:
			may = may || code.StatementCall(stmt) != nil && x.pkg.NeverReturns(code.StatementCall(stmt))
		}
	})
	return may || code.Within(write, t.in)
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
func (x *Index) isGetter(f *code.Func, t test) bool {
	last, ok := f.Body.List[len(f.Body.List)-1].(*ast.ReturnStmt)
	if !ok || f.Obj == nil || len(last.Results) == 0 || variableName(last.Results[0]) != t.name {
		return false
	}
	v := x.pkg.Ref(t.read).Var
	return (f.Obj.Exported() || v != nil && !v.IsField()) && x.pkg.PathOf(last.Results[0]) == x.pkg.PathOf(t.read)
}

// callersLock reports whether every caller of f holds a lock, which may keep
// the other writers out.
func (x *Index) callersLock(f *code.Func) bool {
	calls, all := x.pkg.Callers(f)
	return all && !slices.ContainsFunc(calls, func(call *ast.CallExpr) bool { return x.CoverAt(call) != Locked })
}

// isLockedByCallers reports whether f is a method of a type that embeds a lock. Where
// it has a Once too, and f does not take that lock, the type's users do.
func isLockedByCallers(f *code.Func) bool {
	if f.Sig.Recv() == nil {
		return false
	}
	owner, ok := code.Deref(f.Sig.Recv().Type()).Underlying().(*types.Struct)
	return ok && slices.ContainsFunc(slices.Collect(owner.Fields()), func(field *types.Var) bool {
		return field.Embedded() && (code.IsNamed(field.Type(), "sync", "Mutex") || code.IsNamed(field.Type(), "sync", "RWMutex"))
	})
}
