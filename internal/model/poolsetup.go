package model

import (
	"go/ast"
	"go/constant"
	"go/types"
	"strings"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// configure reads the arguments of the call that makes p.
func (b *builder) configure(p *Pool, lib *LibraryCall) {
	row := lib.Row
	if row.Is(catalog.Configured) {
		b.readConfig(p)
		return
	}
	p.Label, p.Shards = lib.arg(row.Label), lib.arg(row.Pools)
	if row.Limit != 0 || row.LimitField != "" {
		p.Workers = b.workers(lib)
	}
	if row.Capacity != 0 {
		p.Queue = b.sizeOf(lib.arg(row.Capacity), lib.Call, b.Options.MaxQueue)
	}
	for _, option := range b.optionsOf(lib) {
		b.applyOption(p, option)
	}
	if b.meaning(lib) == catalog.Invalid {
		p.Queue.Excess = NoExcess // it is never made
	}
}

// applyOption takes in one option of p, or for nil one that is out of sight.
func (b *builder) applyOption(p *Pool, option *LibraryCall) {
	switch {
	case option == nil || option.Row.Is(catalog.Opaque):
		p.onFull = undecided
		if p.Queue.Expr == nil {
			p.Queue.Excess = NoExcess
		}
	case option.Row.Is(catalog.NoLimit):
		p.Workers = Size{At: option.Call, Excess: Unlimited}
	case option.Row.Is(catalog.QueueSize):
		// Of several sizes, any may be the one that applies.
		if p.Queue.Excess != NoExcess {
			p.Queue = b.size(option, b.Options.MaxQueue)
			p.Queue.At = p.Node
		}
	case option.Row.Is(catalog.NonBlocking):
		p.onFull = b.nonBlocking(option.arg(option.Row.Limit), p.onFull)
	case option.Row.Is(catalog.Crashes):
		p.recovers = false
	case option.Row.Is(catalog.Ends):
		p.ends = true
	case option.Row.Limit != 0 && p.Workers.Excess != Unlimited:
		p.Workers = b.workers(option)
	}
}

// hasOptions reports whether the variadic parameter of lib takes options, and is not its limit.
func hasOptions(lib *LibraryCall) bool {
	return lib.Callee.Signature().Variadic() && int(lib.Row.Limit) != lib.Callee.Signature().Params().Len()
}

// optionsOf returns the options that lib is passed, with nil for one that is out of sight.
func (b *builder) optionsOf(lib *LibraryCall) (options []*LibraryCall) {
	if !hasOptions(lib) {
		return nil
	}
	first := lib.Callee.Signature().Params().Len() - 1 + lib.shift
	for _, arg := range lib.Call.Args[min(len(lib.Call.Args), first):] {
		value := b.Trace(b.Ref(arg))
		if value.Open {
			options = append(options, nil)
		}
		for _, origin := range value.Origins {
			if b.hasRole(origin.Expr, catalog.Option) {
				options = append(options, b.LibraryCall(origin.Expr))
			} else if !b.isPlainOption(origin.Expr, lib) {
				options = append(options, nil)
			}
		}
	}
	return options
}

// isPlainOption reports whether origin is only a list, or an option of the library that bears on no bound.
func (b *builder) isPlainOption(origin ast.Expr, lib *LibraryCall) bool {
	switch e := origin.(type) {
	case *ast.CompositeLit:
		return true
	case *ast.CallExpr:
		return b.Builtin(e) != "" || b.Callee(e) != nil && b.Callee(e).Pkg() == lib.Callee.Pkg()
	}
	return false
}

func (b *builder) isTrue(expr ast.Expr) bool {
	value := b.Constant(expr)
	return value != nil && value.Kind() == constant.Bool && constant.BoolVal(value)
}

// nonBlocking reads a switch, or a number of waiters, that makes a full pool refuse.
func (b *builder) nonBlocking(setting ast.Expr, otherwise fullness) fullness {
	if b.Constant(setting) == nil {
		return undecided
	}
	if waiters, _ := b.Int(setting); waiters != 0 || b.isTrue(setting) {
		return refuses
	}
	return otherwise
}

// readRefusalFields takes in the assignments to the fields that make a full pool refuse.
func (b *builder) readRefusalFields() {
	read := map[types.Object]bool{}
	for _, made := range b.Pools {
		for name := range strings.FieldsSeq(made.Row.RefusalFields) {
			field, _, _ := types.LookupFieldOrMethod(made.Lib.Callee.Signature().Results().At(0).Type(), true, nil, name)
			if v, ok := field.(*types.Var); ok && !read[v] {
				read[v] = true
				b.readRefusalField(v)
			}
		}
	}
}

func (b *builder) readRefusalField(field *types.Var) {
	for _, write := range b.Writes(field) {
		assign, ok := write.Node.(*ast.AssignStmt)
		if !ok {
			continue
		}
		for _, target := range assign.Lhs {
			if sel, ok := target.(*ast.SelectorExpr); ok && b.Ref(sel).Var == field {
				for _, pool := range b.poolsOf(b.Ref(sel.X)) {
					pool.onFull = b.nonBlocking(write.Value.Expr, pool.onFull)
				}
			}
		}
	}
}

// setLimit takes in one of the calls that limit p. One real limit outweighs the rest.
func (b *builder) setLimit(p *Pool, lib *LibraryCall) {
	if b.isSetOnOriginal(lib) || p.isResized() && p.Workers.Excess == NoExcess {
		return
	}
	if p.Workers = b.workers(lib); b.isVouchedFor(lib.Call) {
		p.Workers.Excess = NoExcess
	}
}

func (p *Pool) isResized() bool { return p.Workers.At != p.Node }

// isSetOnOriginal reports whether limit is set on a pool after the only use of it, a copy, was made.
func (b *builder) isSetOnOriginal(limit *LibraryCall) bool {
	v, copied := limit.Subject.Var, false
	if !code.IsLocal(v) || b.endOfChain(limit.Call) != limit.Call || b.Holder(limit.Call, 0) != nil {
		return false
	}
	for _, read := range b.Reads(v) {
		switch other := b.LibraryCall(b.methodCall(read)); {
		case other == limit:
		case other == nil || !other.Row.Is(catalog.Copies) || other.Call.Pos() > limit.Call.Pos():
			return false
		case b.Holder(b.endOfChain(other.Call), 0) != v:
			copied = true
		}
	}
	return copied
}

// methodCall returns the call of a method on receiver, or nil.
func (b *builder) methodCall(receiver ast.Expr) *ast.CallExpr {
	if method, ok := b.Parent(receiver).(*ast.SelectorExpr); ok && method.X == receiver {
		return b.CallOf(method)
	}
	return nil
}
