package model

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
)

// backpressure finds a lock that each round takes, and that the goroutine holds from
// its beginning to its end. One that stalls then stalls its starter.
func (r *round) backpressure() *Limit {
	held := r.heldThroughout()
	if held == "" {
		return nil
	}
	locks := slices.DeleteFunc(slices.Clone(r.ops), func(o op) bool {
		return o.kind != opLock || o.depth > 0 || o.is(isTry) || !r.isShared(o.place) || !r.precedes(o) || code.Text(o.place.Expr) != held
	})
	if len(locks) == 0 || !r.approach.Always(r.stepsOf(locks)) {
		return nil
	}
	return flagOf(locks[0])
}

// heldThroughout returns, as the starter would write it, the lock that the task takes first and gives up only as it ends, or "".
func (r *round) heldThroughout() string {
	t := r.start.task
	stmt, ok := r.start.Node.(*ast.GoStmt)
	if !ok || len(t.funcs) != 1 || t.dynamic || t.lasting || slices.ContainsFunc(t.ops, func(o op) bool {
		return o.kind == opWait || o.kind == opUnlock && !o.is(isDeferred)
	}) {
		return ""
	}
	f := t.funcs[0]
	calls := f.Calls
	for len(calls) > 0 && code.PackagePath(r.Callee(calls[0])) == "time" && code.CalledName(calls[0]) == "Now" {
		calls = calls[1:]
	}
	if len(calls) < 2 || !r.isSync(calls[0], "Lock", "RLock") || !r.isSync(calls[1], "Unlock", "RUnlock") || r.isConditional(calls[0]) {
		return ""
	}
	lock := r.Receiver(calls[0].Fun).Expr
	switch _, deferred := r.Parent(calls[1]).(*ast.DeferStmt); {
	case !deferred:
		return ""
	case f.Sig.Recv() != nil && r.Root(lock) == f.Sig.Recv():
		return r.Receiver(stmt.Call.Fun).String() + strings.TrimPrefix(code.Text(lock), f.Sig.Recv().Name())
	case r.Root(lock) == nil || r.DeclaredIn(r.Root(lock), f.Node):
		return ""
	}
	return code.Text(lock)
}

func (b *builder) isSync(call *ast.CallExpr, names ...string) bool {
	return slices.Contains(names, code.CalledName(call)) && code.PackagePath(b.Callee(call)) == "sync"
}
