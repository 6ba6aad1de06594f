// Package locks answers which locks are held where, and finds the two faults
// that follow from the answer: an exit that keeps a lock, and a check made
// outside one.
package locks

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// A Lock is a value with Lock and Unlock methods, as one function names it.
type Lock struct {
	code.Ref           // Var is the same in every function: the field or variable
	Path     code.Path // tells a.mu from b.mu
	Shared   bool      // taken for reading
}

type action uint8

const (
	acquire action = iota + 1
	try
	release
	mayRelease // a call of a function that releases its caller's lock
	promise    // a deferred release
	handOver   // the release is left to a closure, a goroutine or whoever gets the lock
)

type method struct {
	action action
	shared bool
}

func methodNamed(name string) method {
	switch name {
	case "Lock", "lock":
		return method{acquire, false}
	case "RLock", "rlock", "rLock":
		return method{acquire, true}
	case "TryLock":
		return method{try, false}
	case "TryRLock":
		return method{try, true}
	case "Unlock", "unlock":
		return method{release, false}
	case "RUnlock", "runlock", "rUnlock":
		return method{release, true}
	}
	return method{}
}

// A class is what the locks of different functions have in common: the field
// or package variable, or a local variable's type. It may be nil.
type class types.Object

func classOf(v *types.Var) class {
	if v == nil {
		return nil
	}
	if named, ok := types.Unalias(code.Deref(v.Type())).(*types.Named); ok && code.IsLocal(v) {
		return named.Obj()
	}
	return v
}

// An op is a call of a lock's method.
type op struct {
	method
	call *ast.CallExpr
	of   class
}

// An Index holds the lock calls of a package. What follows from them is worked
// out when asked.
type Index struct {
	pkg        *code.Package
	users      []*code.Func // those with ops, in source order
	ops        map[*code.Func][]op
	functions  map[*code.Func]*function
	released   map[*code.Func][]class // see releases
	partnered  map[class]bool
	unfollowed map[*code.Func]ast.Node // see firstUnfollowed
}

// New indexes the lock calls of pkg.
func New(pkg *code.Package) *Index {
	x := &Index{pkg: pkg, ops: map[*code.Func][]op{}, functions: map[*code.Func]*function{}, unfollowed: map[*code.Func]ast.Node{}}
	for _, f := range pkg.Funcs {
		var ops []op
		for _, call := range f.Calls {
			if o, ok := x.opOf(call); ok {
				ops = append(ops, o)
			}
		}
		if ops != nil {
			x.users, x.ops[f] = append(x.users, f), ops
		}
	}
	return x
}

// isSwitchedOff reports whether call is under a condition that is the constant false.
func (x *Index) isSwitchedOff(call *ast.CallExpr) bool {
	for parent, child := range x.pkg.Ancestors(call) {
		if guard, ok := parent.(*ast.IfStmt); ok && child == guard.Body {
			if value := x.pkg.Info.Types[guard.Cond].Value; value != nil && !constant.BoolVal(value) {
				return true
			}
		}
	}
	return false
}

func (x *Index) opOf(call *ast.CallExpr) (op, bool) {
	sel, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || len(call.Args) > 0 {
		return op{}, false
	}
	m := methodNamed(sel.Sel.Name)
	if m.action == 0 || x.isSwitchedOff(call) {
		return op{}, false
	}
	// A Lock that returns something can fail, or returns its own release.
	fn, ok := x.pkg.Info.Uses[sel.Sel].(*types.Func)
	if !ok || fn.Signature().Recv() == nil {
		return op{}, false
	}
	results := fn.Signature().Results()
	if m.action == acquire && results.Len() > 0 ||
		m.action == try && (results.Len() != 1 || !code.IsBasic(results.At(0).Type(), types.IsBoolean)) {
		return op{}, false
	}
	return op{m, call, classOf(x.pkg.Receiver(sel).Var)}, true
}

func (x *Index) lockOf(sel *ast.SelectorExpr) Lock {
	return Lock{Ref: x.pkg.Receiver(sel), Path: x.pkg.OwnerPath(sel), Shared: methodNamed(sel.Sel.Name).shared}
}

func (o op) selector() *ast.SelectorExpr { return o.call.Fun.(*ast.SelectorExpr) }

// Taken returns the locks that f itself waits for, each once.
func (x *Index) Taken(f *code.Func) (taken []Lock) {
	for _, o := range x.ops[f] {
		if o.action != acquire || len(taken) == mostLocks {
			continue
		}
		lock := x.lockOf(o.selector())
		if !slices.ContainsFunc(taken, func(l Lock) bool { return l.Path == lock.Path && l.Shared == lock.Shared }) {
			taken = append(taken, lock)
		}
	}
	return taken
}

// IgnoredTries returns the calls of TryLock and TryRLock whose result is dropped.
func (x *Index) IgnoredTries() (calls []*ast.CallExpr) {
	for _, f := range x.users {
		for _, o := range x.ops[f] {
			if o.action == try && x.dropped(o.call) {
				calls = append(calls, o.call)
			}
		}
	}
	return calls
}

func (x *Index) dropped(call *ast.CallExpr) bool {
	expr := x.pkg.Whole(call)
	switch parent := x.pkg.Parent(expr).(type) {
	case *ast.ExprStmt, *ast.GoStmt, *ast.DeferStmt:
		return true
	case *ast.AssignStmt:
		target, ok := parent.Lhs[max(0, slices.Index(parent.Rhs, expr))].(*ast.Ident)
		return ok && target.Name == "_"
	}
	return false
}
