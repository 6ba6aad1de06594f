package model

import (
	"fmt"
	"go/ast"
	"go/constant"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
)

// The largest sizes that poolkit accepts.
const (
	poolkitWorkers  = 100_000
	poolkitCapacity = 1_000_000
)

// poolkitName returns the name of the poolkit function or constant that expr is or calls, or "".
func (b *builder) poolkitName(expr ast.Expr) (name string, args []ast.Expr) {
	if expr == nil {
		return "", nil
	}
	if expr = b.Resolve(expr); isCall(expr) {
		expr, args = expr.(*ast.CallExpr).Fun, expr.(*ast.CallExpr).Args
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

func isCall(expr ast.Expr) bool {
	_, ok := expr.(*ast.CallExpr)
	return ok
}

// readPreset fills fields from one of poolkit's ready configurations.
func (b *builder) readPreset(call *ast.CallExpr, fields map[string]setting) bool {
	switch name, args := b.poolkitName(call); {
	case len(args) != 2:
		return false
	case name == "CPUBound", name == "IOBound":
		fields["CoreWorkers"] = setting{hidden: true}
	case name == "Dedicated":
		fields["MaxWorkers"] = setting{expr: args[1]}
	default:
		return false
	}
	fields["Name"], fields["Queue"] = setting{expr: call.Args[0]}, setting{expr: call}
	return true
}

// queueOf returns the kind of a poolkit queue ("" if unknown), and its capacity.
func (b *builder) queueOf(queue setting) (kind string, capacity ast.Expr) {
	switch name, args := b.poolkitName(queue.expr); name {
	case "Handoff", "Dedicated":
		return "Handoff", nil
	case "FIFO", "PriorityQueue", "CPUBound", "IOBound":
		return "FIFO", args[len(args)-1]
	}
	return "", nil
}

var poolkitPolicies = map[string]fullness{
	"Abort": refuses, "Block": blocks, "CallerRuns": runsInline, "Discard": discards, "DiscardOldest": discards,
}

// readConfig reads the poolkit.Config that p is made with.
func (b *builder) readConfig(p *Pool) {
	fields, _ := b.fieldsOf(b.Ref(p.Lib.arg(1)))
	if p.onFull = undecided; fields == nil {
		return
	}
	if policy := fields["OnFull"]; policy == (setting{}) {
		p.onFull = refuses
	} else {
		name, _ := b.poolkitName(policy.expr)
		p.onFull = poolkitPolicies[name]
	}
	p.Label, p.Workers.Expr = fields["Name"].expr, fields["MaxWorkers"].expr
	if n, known := b.settingInt(fields["MaxWorkers"]); known && n == 0 {
		p.Workers.Expr = fields["CoreWorkers"].expr
	}
	if p.Workers.Input = b.inputOf(p.Workers.Expr); p.Workers.Input != nil {
		p.Workers.Excess = InputSized
	} else if n, known := b.constantOf(p.Workers.Expr); known && n > b.Options.MaxWorkers && n <= poolkitWorkers {
		p.Workers.Excess = Huge
	}
	_, p.Queue.Expr = b.queueOf(fields["Queue"])
	if n, known := b.constantOf(p.Queue.Expr); known && n > b.Options.MaxQueue && n <= poolkitCapacity {
		p.Queue.Excess = Huge
	}
	p.recovers = fields["CrashOnPanic"] == setting{}
}

func (b *builder) settingInt(s setting) (int64, bool) {
	if s == (setting{}) {
		return 0, true
	}
	return b.constantOf(s.expr)
}

// refusal returns why poolkit.New would refuse a Config, other than for its name, or "".
func (b *builder) refusal(fields map[string]setting) string {
	queue, capacity := b.queueOf(fields["Queue"])
	policy, _ := b.poolkitName(fields["OnFull"].expr)
	crashes := b.Constant(fields["CrashOnPanic"].expr)
	onPanic := fields["OnPanic"].expr
	keepAlive, _ := b.settingInt(fields["KeepAlive"])
	switch n, known := b.constantOf(capacity); {
	case fields["Queue"] == setting{}:
		return "Queue is not set; write poolkit.FIFO(n), poolkit.PriorityQueue(n) or poolkit.Handoff()"
	case known && (n < 1 || n > poolkitCapacity):
		return fmt.Sprintf("the queue's capacity is %d; write 1 to %d, or poolkit.Handoff() for no queue", n, poolkitCapacity)
	case queue == "Handoff" && policy == "DiscardOldest":
		return "a Handoff queue holds nothing for DiscardOldest to drop; write poolkit.Discard, or use poolkit.FIFO(n)"
	case keepAlive < 0:
		return "KeepAlive is negative; write a positive duration, or 0 for one minute"
	case crashes != nil && constant.BoolVal(crashes) && onPanic != nil && len(b.callees(onPanic)) > 0:
		return "CrashOnPanic ends the process before OnPanic can run; set only one of them"
	}
	if label := b.reservedLabel(fields["Factory"]); label != "" {
		return fmt.Sprintf("the pool sets the label %q itself; choose another key", label)
	}
	return b.sizeRefusal(fields["CoreWorkers"], fields["MaxWorkers"], queue)
}

func (b *builder) reservedLabel(factory setting) string {
	if factory.expr == nil {
		return ""
	}
	fields, _ := b.fieldsOf(b.Ref(factory.expr))
	if labels, ok := ast.Unparen(fields["Labels"].expr).(*ast.CompositeLit); ok {
		for _, element := range labels.Elts {
			if key := b.Constant(element.(*ast.KeyValueExpr).Key); key != nil && slices.Contains([]string{"pool", "worker"}, constant.StringVal(key)) {
				return constant.StringVal(key)
			}
		}
	}
	return ""
}

func (b *builder) sizeRefusal(coreWorkers, maxWorkers setting, queue string) string {
	core, knowsCore := b.settingInt(coreWorkers)
	most, knowsMost := b.settingInt(maxWorkers)
	switch both := knowsCore && knowsMost; {
	case core < 0 || core > poolkitWorkers:
		return fmt.Sprintf("CoreWorkers is %d; write 0 to %d", core, poolkitWorkers)
	case most < 0 || most > poolkitWorkers:
		return fmt.Sprintf("MaxWorkers is %d; write 1 to %d, or 0 for the same as CoreWorkers", most, poolkitWorkers)
	case both && core == 0 && most == 0:
		return "CoreWorkers and MaxWorkers are both 0, so no task would run; write a positive number of workers"
	case both && most != 0 && most < core:
		return fmt.Sprintf("MaxWorkers is %d, below CoreWorkers; write at least %d", most, core)
	case both && core == 0 && most > 1 && queue == "FIFO":
		return fmt.Sprintf("with no CoreWorkers, tasks run one at a time until the queue is full; write CoreWorkers: %d and CoreTimeout: true", most)
	}
	return ""
}

// poolkitRefusal returns why poolkit would refuse the constants of lib, or "".
func (b *builder) poolkitRefusal(lib *LibraryCall) string {
	switch lib.Row.Name {
	case "New":
		if fields, _ := b.fieldsOf(b.Ref(lib.arg(1))); fields != nil {
			return b.refusal(fields)
		}
	case "Resize":
		return b.sizeRefusal(setting{expr: lib.arg(1)}, setting{expr: lib.arg(2)}, "")
	case "NewScheduler":
		fields, _ := b.fieldsOf(b.Ref(lib.arg(2)))
		if n, known := b.settingInt(fields["Capacity"]); fields != nil && known && (n < 1 || n > poolkitCapacity) {
			return fmt.Sprintf("Capacity is %d; write 1 to %d", n, poolkitCapacity)
		}
	}
	return ""
}
