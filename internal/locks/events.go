package locks

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// mostLocks is how many different locks of one function are followed.
const mostLocks = 64

// A set has one bit for each lock of a function.
type set uint64

// An event is something that happens to locks at a step.
type event struct {
	method
	locks set
	node  ast.Node
	step  *flow.Step
	edge  int // the only way out of step on which it happens, or everyEdge
}

const everyEdge = -1

// A function is the account of the locks that one function takes.
type function struct {
	*Index
	code   *code.Func
	graph  *flow.Graph
	locks  []Lock
	events []event // in source order
	at     map[*flow.Step][]event
	before map[*flow.Step]state
}

func (x *Index) function(f *code.Func) *function {
	fn := x.functions[f]
	if fn != nil {
		return fn
	}
	fn = &function{Index: x, code: f, graph: x.pkg.Graph(f), at: map[*flow.Step][]event{}}
	x.functions[f] = fn
	for _, o := range x.ops(f) {
		if o.action == release || len(fn.locks) == mostLocks {
			continue
		}
		if lock := x.lockOf(o.selector()); fn.exactly(lock.Path) == 0 {
			fn.locks = append(fn.locks, lock)
		}
	}
	ast.Inspect(f.Body, fn.visit)
	fn.before = flow.Solve(fn.graph, state{}, fn.across, state.join)
	return fn
}

func (fn *function) visit(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.FuncLit:
		fn.helper(n, fn.pkg.FuncAt(n))
		return false
	case *ast.SelectorExpr:
		if m := methodNamed(n.Sel.Name); m.action != 0 {
			fn.selected(n, m)
		} else if fn.helpers().names[n.Sel.Name] && fn.declared(n.Sel) != nil {
			fn.helper(n, fn.declared(n.Sel))
		} else if namesUnlocking(n.Sel.Name) && fn.declared(n.Sel) == nil {
			fn.add(event{action: fn.timing(n, mayRelease), locks: ^set(0), node: n, edge: everyEdge})
		}
		ast.Inspect(n.X, fn.visit)
		return false
	case *ast.Ident:
		if fn.helpers().names[n.Name] {
			fn.helper(n, fn.declared(n))
		}
	case *ast.CallExpr:
		fn.passed(n, n.Args)
		if name, ok := n.Fun.(*ast.Ident); ok && fn.helpers().names[name.Name] {
			if v, ok := fn.pkg.Info.Uses[name].(*types.Var); ok && code.IsLocal(v) {
				fn.helper(name, fn.pkg.FuncAt(fn.pkg.Resolve(name)))
			}
		}
	case *ast.ReturnStmt:
		fn.passed(n, n.Results)
	case *ast.SendStmt:
		fn.passed(n, []ast.Expr{n.Value})
	case *ast.KeyValueExpr:
		fn.passed(n, []ast.Expr{n.Value})
	}
	return true
}

func (fn *function) declared(name *ast.Ident) *code.Func {
	return fn.pkg.Declared(fn.pkg.Info.Uses[name])
}

// selected records a lock's method, called or taken as a value.
func (fn *function) selected(sel *ast.SelectorExpr, m method) {
	if _, isMethod := fn.pkg.Info.Uses[sel.Sel].(*types.Func); !isMethod {
		return
	}
	lock, call := fn.lockOf(sel), fn.pkg.CallOf(sel)
	locks := fn.exactly(lock.Path)
	switch {
	case m.action == release:
		if locks == 0 {
			locks = fn.resembling(lock)
		}
		fn.add(event{action: fn.timing(sel, release), locks: locks, node: sel, edge: everyEdge})
	case call == nil || fn.timing(sel, acquire) != acquire:
	case m.action == acquire:
		fn.add(event{method: m, locks: locks, node: call, edge: everyEdge})
	default:
		fn.tried(call, m, locks)
	}
}

// tried records a TryLock as taking the lock on the branch where it succeeded.
func (fn *function) tried(call *ast.CallExpr, m method, locks set) {
	var result ast.Expr = call
	if holder := fn.pkg.Holder(call, 0); code.IsLocal(holder) {
		if reads := fn.pkg.Reads(holder); len(reads) > 0 && len(fn.pkg.Writes(holder)) == 1 {
			result = reads[0]
		}
	}
	e := event{method: m, locks: locks, node: call, edge: everyEdge}
	if condition, outcome, sure := fn.pkg.Branch(result, true); sure {
		e.action, e.step, e.edge = acquire, fn.graph.At(condition), 1
		if outcome {
			e.edge = 0
		}
	}
	fn.add(e)
}

// timing returns now if the function value fun is called on the spot, and else
// what a release in it amounts to.
func (x *Index) timing(fun ast.Expr, now action) action {
	call := x.pkg.CallOf(fun)
	if call == nil {
		return handOver
	}
	switch x.pkg.Parent(call).(type) {
	case *ast.DeferStmt:
		return promise
	case *ast.GoStmt:
		return handOver
	}
	return now
}

// helper records a mention of a function that may release one of the locks.
func (fn *function) helper(mention ast.Expr, helper *code.Func) {
	var locks set
	for _, c := range fn.helpers().released[helper] {
		locks |= fn.matching(func(l Lock) bool { return classOf(l.Var) == c })
	}
	if locks != 0 {
		fn.add(event{action: fn.timing(mention, mayRelease), locks: locks, node: mention, edge: everyEdge})
	}
}

// passed records that the locks among values go to other code.
func (fn *function) passed(node ast.Node, values []ast.Expr) {
	for _, value := range values {
		if call, ok := value.(*ast.CallExpr); ok && len(call.Args) == 1 {
			value = fn.pkg.Strip(value)
		}
		name := variableName(value)
		if fn.matching(func(l Lock) bool { return l.Var != nil && l.Var.Name() == name }) == 0 {
			continue
		}
		v := fn.pkg.Ref(value).Var
		if locks := fn.matching(func(l Lock) bool { return l.Var == v }); v != nil && locks != 0 {
			e := event{action: mayRelease, locks: locks, node: node, edge: everyEdge}
			if call, ok := node.(*ast.CallExpr); ok {
				e.action = fn.timing(call.Fun, mayRelease)
			}
			fn.add(e)
		}
	}
}

func (fn *function) add(e event) {
	if e.step == nil {
		e.step = fn.graph.At(e.node)
	}
	if e.step != nil && e.locks != 0 {
		fn.events = append(fn.events, e)
		fn.at[e.step] = append(fn.at[e.step], e)
	}
}

func (fn *function) matching(test func(Lock) bool) (locks set) {
	for i, lock := range fn.locks {
		if test(lock) {
			locks |= 1 << i
		}
	}
	return locks
}

func (fn *function) exactly(path code.Path) set {
	if i := slices.IndexFunc(fn.locks, func(l Lock) bool { return l.Path == path }); i >= 0 {
		return 1 << i
	}
	return 0
}

// resembling returns the locks for which other, which the function never takes,
// may be a second name.
func (fn *function) resembling(other Lock) set {
	return fn.matching(func(l Lock) bool {
		return l.Var == other.Var || isReference(l.Var) || isReference(other.Var) ||
			l.Path.Contains(other.Path) || other.Path.Contains(l.Path)
	})
}

func isReference(v *types.Var) bool {
	return v == nil || types.IsInterface(v.Type()) || code.IsLocal(v) && code.Deref(v.Type()) != v.Type()
}
