package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// listener finds a loop that accepts from a listener which limits its connections.
func (r *round) listener() *Limit {
	if r.loop == nil {
		return nil
	}
	for _, call := range r.acceptsIn(r.loop) {
		if ln := r.Receiver(call.Fun); r.hasRole(call, catalog.LimitConns) || !ln.IsZero() && r.limitsConnections(ln) {
			return &Limit{Kind: Listener, Name: ln.String()}
		}
	}
	return nil
}

func (b *builder) acceptsIn(loop ast.Stmt) (accepts []*ast.CallExpr) {
	for _, source := range b.sourcesIn(loop) {
		if call, ok := source.(*ast.CallExpr); ok && hasWord(code.CalledName(call), "accept") {
			accepts = append(accepts, call)
		}
	}
	return accepts
}

var privateAddresses = []string{`"127.0.0.1:0"`, `"localhost:0"`, `"[::1]:0"`}

// acceptsPrivately reports whether loop accepts on a loopback port that the system picks.
// Its clients are those that the program tells, mostly one child process.
func (b *builder) acceptsPrivately(loop ast.Stmt) bool {
	isPrivate := func(arg ast.Expr) bool {
		return b.Constant(arg) != nil && slices.Contains(privateAddresses, b.Constant(arg).String())
	}
	return slices.ContainsFunc(b.acceptsIn(loop), func(accept *ast.CallExpr) bool {
		listener := b.Trace(b.Receiver(accept.Fun))
		return !listener.Open && len(listener.Origins) > 0 && !slices.ContainsFunc(listener.Origins, func(origin code.Ref) bool {
			return callIn(origin.Expr) == nil || !slices.ContainsFunc(callIn(origin.Expr).Args, isPrivate)
		})
	})
}

func (b *builder) limitsConnections(listener code.Ref) bool {
	return slices.ContainsFunc(b.Trace(listener).Origins, func(origin code.Ref) bool {
		if call, ok := origin.Expr.(*ast.CallExpr); ok {
			summary := b.imports.find(b.Callee(call))
			return b.hasRole(call, catalog.LimitConns) || summary != nil && summary.LimitsConnections ||
				summary == nil && hasWord(code.CalledName(call), "limit", "limited")
		}
		accept := b.Declared(b.Method(b.TypeOf(origin.Expr), "Accept"))
		return accept != nil && slices.ContainsFunc(b.ops(accept), func(o op) bool {
			return o.kind == opSend && b.isToken(o.place) || o.kind == opAcquire && !o.is(isGuessed) || o.kind == opCompare && b.has(b.ops(accept), o.place, opInc) ||
				o.kind == opRecv && b.isToken(o.place) && b.has(b.ops(accept), o.place, opSend)
		})
	})
}
