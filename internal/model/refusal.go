package model

import (
	"fmt"
	"go/ast"
	"go/constant"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// The largest sizes that poolkit accepts.
const (
	poolkitWorkers  = 100_000
	poolkitCapacity = 1_000_000
)

// refusal returns why poolkit.New would refuse a Config, other than for its name, or "".
func (b *builder) refusal(fields map[string]setting) string {
	capacity, handoff := b.queueOf(fields["Queue"])
	_, isZeroQueue := b.Resolve(fields["Queue"].expr).(*ast.CompositeLit)
	onFull := fields["OnFull"].expr
	policy, _ := b.constantOf(onFull)
	keepAlive, _ := b.settingInt(fields["KeepAlive"])
	switch n, known := b.constantOf(capacity); {
	case fields["Queue"] == setting{}, isZeroQueue:
		return "Queue is not set; write poolkit.FIFO(n), poolkit.PriorityQueue(n) or poolkit.Handoff()"
	case known && (n < 1 || n > poolkitCapacity):
		return fmt.Sprintf("the queue's capacity is %d; write 1 to %d, or poolkit.Handoff() for no queue", n, poolkitCapacity)
	case handoff && policy == discardOldest:
		return "a Handoff queue holds nothing for DiscardOldest to drop; write poolkit.Discard, or use poolkit.FIFO(n)"
	case policy >= int64(len(poolkitPolicies)), b.Info.Types[b.Strip(onFull)].IsNil() && code.IsFunc(b.TypeOf(onFull)):
		return "OnFull is not a policy; write poolkit.Abort, CallerRuns, Discard, DiscardOldest, Block or a PolicyFunc that is not nil"
	case keepAlive < 0:
		return "KeepAlive is negative; write a positive duration, or 0 for one minute"
	case b.isTrue(fields["CrashOnPanic"].expr) && len(b.callees(fields["OnPanic"].expr)) > 0:
		return "CrashOnPanic ends the process before OnPanic can run; set only one of them"
	}
	if label := b.reservedLabel(fields["Factory"]); label != "" {
		return fmt.Sprintf("the pool sets the label %q itself; choose another key", label)
	}
	return b.sizeRefusal(fields["CoreWorkers"], fields["MaxWorkers"], capacity != nil)
}

func (b *builder) reservedLabel(factory setting) string {
	fields := b.fieldsOf(b.Ref(factory.expr))
	if labels, ok := ast.Unparen(fields["Labels"].expr).(*ast.CompositeLit); ok {
		for _, element := range labels.Elts {
			if key := b.Constant(element.(*ast.KeyValueExpr).Key); key != nil && slices.Contains([]string{"pool", "worker"}, constant.StringVal(key)) {
				return constant.StringVal(key)
			}
		}
	}
	return ""
}

func (b *builder) sizeRefusal(coreWorkers, maxWorkers setting, queues bool) string {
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
	case both && core == 0 && most > 1 && queues:
		return fmt.Sprintf("with no CoreWorkers, tasks run one at a time until the queue is full; write CoreWorkers: %d and CoreTimeout: true", most)
	}
	return ""
}

// poolkitRefusal returns why poolkit would refuse the constants of lib, or "".
func (b *builder) poolkitRefusal(lib *LibraryCall) string {
	switch lib.Row.Name {
	case "New":
		if fields := b.fieldsOf(b.Ref(lib.arg(1))); fields != nil {
			return b.refusal(fields)
		}
	case "Resize":
		pools := b.poolsOf(lib.Subject)
		if lib.arg(2) != nil {
			return b.sizeRefusal(setting{expr: lib.arg(1)}, setting{expr: lib.arg(2)}, len(pools) == 1 && pools[0].Queue.Expr != nil)
		}
	case "NewScheduler":
		fields := b.fieldsOf(b.Ref(lib.arg(2)))
		if n, known := b.settingInt(fields["Capacity"]); fields != nil && known && (n < 1 || n > poolkitCapacity) {
			return fmt.Sprintf("Capacity is %d; write 1 to %d", n, poolkitCapacity)
		}
	}
	return ""
}
