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
	text set // the bit of the lock's spelling in its function; none past mostLocks
}

func (o op) node() ast.Node { return o.call }

func (o op) selector() *ast.SelectorExpr { return o.call.Fun.(*ast.SelectorExpr) }

// spelledOp returns the op that call is by its text.
func spelledOp(call *ast.CallExpr) (op, bool) {
	if len(call.Args) > 0 {
		return op{}, false
	}
	sel, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return op{}, false
	}
	m := methodNamed(sel.Sel.Name)
	return op{method: m, call: call}, m.action != 0
}

// spelledOps returns the ops that f has by its text.
func spelledOps(f *code.Func) (ops []op) {
	texts := make([]ast.Expr, 0, 8)
	for _, call := range f.Calls {
		o, ok := spelledOp(call)
		if !ok {
			continue
		}
		lock := o.selector().X
		i := slices.IndexFunc(texts, func(text ast.Expr) bool { return sameText(text, lock) })
		if i < 0 && len(texts) < mostLocks {
			i, texts = len(texts), append(texts, lock)
		}
		if i >= 0 {
			o.text = 1 << i
		}
		ops = append(ops, o)
	}
	return ops
}

// isReal reports whether o, which is spelled like an op, is one. A Lock that
// returns something is not: it can fail, or returns its own release.
func (x *Index) isReal(o op) bool {
	fn, ok := x.pkg.Info.Uses[o.selector().Sel].(*types.Func)
	if !ok || fn.Signature().Recv() == nil || x.isSwitchedOff(o.call) {
		return false
	}
	switch results := fn.Signature().Results(); o.action {
	case acquire:
		return results.Len() == 0
	case try:
		return results.Len() == 1 && code.IsBasic(results.At(0).Type(), types.IsBoolean)
	}
	return true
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

func (x *Index) classOfOp(o op) class { return classOf(x.pkg.Receiver(o.selector()).Var) }

func (x *Index) lockOf(sel *ast.SelectorExpr) Lock {
	return Lock{Ref: x.pkg.Receiver(sel), Path: x.pkg.OwnerPath(sel), Shared: methodNamed(sel.Sel.Name).shared}
}
