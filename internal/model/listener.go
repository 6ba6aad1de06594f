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
	for _, call := range r.start.Func.Calls {
		if !code.Within(call, r.loop) || !hasWord(code.CalledName(call), "accept") {
			continue
		}
		if ln := r.Receiver(call.Fun); r.hasRole(call, catalog.LimitConns) || !ln.IsZero() && r.limitsConnections(ln) {
			return &Limit{Kind: Listener, Name: ln.String()}
		}
	}
	return nil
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
