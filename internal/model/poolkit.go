package model

import (
	"go/ast"

	"github.com/poolvet/poolvet/internal/catalog"
)

// poolkitName returns the name of the poolkit function or constant that expr is or calls, or "".
func (b *builder) poolkitName(expr ast.Expr) (name string, args []ast.Expr) {
	if expr == nil {
		return "", nil
	}
	expr = b.Resolve(expr)
	if call, ok := expr.(*ast.CallExpr); ok {
		expr, args = call.Fun, call.Args
	}
	if sel, ok := ast.Unparen(expr).(*ast.SelectorExpr); ok {
		expr = sel.Sel
	}
	if ident, ok := expr.(*ast.Ident); ok {
		if obj := b.Object(ident); obj != nil && obj.Pkg() != nil && obj.Pkg().Path() == catalog.PoolkitPath {
			return obj.Name(), args
		}
	}
	return "", nil
}

// readPreset fills fields from one of poolkit's ready configurations.
func (b *builder) readPreset(call *ast.CallExpr, fields map[string]setting) bool {
	switch name, args := b.poolkitName(call); {
	case len(args) != 2:
		return false
	case name == "CPUBound", name == "IOBound":
		fields["CoreWorkers"] = setting{expr: call, hidden: true}
	case name == "Dedicated":
		fields["MaxWorkers"] = setting{expr: args[1]}
	default:
		return false
	}
	fields["Name"], fields["Queue"] = setting{expr: call.Args[0]}, setting{expr: call}
	return true
}

// queueOf returns the capacity of a poolkit queue, or that it is a hand-off, or neither if it is out of sight.
func (b *builder) queueOf(queue setting) (capacity ast.Expr, handoff bool) {
	switch name, args := b.poolkitName(queue.expr); name {
	case "Handoff", "Dedicated":
		return nil, true
	case "FIFO", "PriorityQueue", "CPUBound", "IOBound":
		return args[len(args)-1], false
	}
	return nil, false
}

// poolkitPolicies has the standard policies by their values, and discardOldest is one of those.
var poolkitPolicies = []fullness{refuses, runsInline, discards, discards, blocks}

const discardOldest = 3

// readConfig reads the poolkit.Config that p is made with.
func (b *builder) readConfig(p *Pool) {
	fields := b.fieldsOf(b.Ref(p.Lib.arg(1)))
	if p.onFull = undecided; fields == nil {
		return
	}
	if policy, known := b.settingInt(fields["OnFull"]); known && uint64(policy) < uint64(len(poolkitPolicies)) {
		p.onFull = poolkitPolicies[policy]
	}
	workers := fields["MaxWorkers"]
	if n, known := b.settingInt(workers); known && n == 0 {
		workers = fields["CoreWorkers"]
	}
	capacity, _ := b.queueOf(fields["Queue"])
	p.Label, p.recovers = fields["Name"].expr, fields["CrashOnPanic"] == setting{}
	p.Workers, p.Queue = b.configuredWorkers(workers, p.Node), b.sizeOf(capacity, p.Node, b.Options.MaxQueue)
	if b.refusal(fields) != "" {
		p.Workers.Excess, p.Queue.Excess = NoExcess, NoExcess // it is never made
	}
}

func (b *builder) configuredWorkers(workers setting, at ast.Node) Size {
	if workers.hidden && workers.expr != nil {
		return Size{At: workers.expr} // a ready configuration sets it, and no number is written
	}
	size := b.sizeOf(workers.expr, at, b.Options.MaxWorkers)
	if size.Input = b.inputOf(workers.expr); size.Input != nil {
		size.Excess = InputSized
	}
	return size
}

func (b *builder) settingInt(s setting) (int64, bool) {
	if s == (setting{}) {
		return 0, true
	}
	return b.constantOf(s.expr)
}
