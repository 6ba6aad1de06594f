package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// checkTaskChannels finds functions that are sent to workers, and send on the same channel.
func (b *builder) checkTaskChannels() {
	inputs := b.workerInputs()
	for _, send := range b.Sends {
		if len(inputs) == 0 || !code.IsFunc(b.TypeOf(send.Value)) {
			continue
		}
		queue := b.placeOf(send.Chan)
		if !inputs[queue.Var] {
			continue
		}
		if f := b.Enclosing(send); f != nil && f.Sig.Recv() != nil && queue.root == f.Sig.Recv() {
			_, selected := b.Parent(send).(*ast.CommClause)
			b.enqueuers[f] = b.enqueuers[f] || !selected && b.keyed(send.Chan) == 0
		}
		for _, f := range b.functions(send.Value) {
			for _, o := range b.ops(f) {
				if o.kind == opSend && o.place.Var == queue.Var && !o.is(isTry|isPolled|isSelected) && b.isSameOwner(o.place.root, f) {
					b.addDeadlock(Deadlock{Node: o.node, Kind: SubmitsToOwnPool, Pool: queue.Var.Name()})
				}
			}
		}
	}
}

// checkImportedPools does the same for the hand-written pools of other packages.
func (b *builder) checkImportedPools() {
	enqueues := func(f *FuncSummary) bool { return f != nil && f.Enqueues }
	b.eachImportedUse(enqueues, func(_ *FuncSummary, invocations []invocation) {
		for _, inv := range invocations {
			n := nesting{builder: b, own: b.identity(inv.receiver.Expr)}
			for _, n.written = range inv.call.Args {
				if !inv.direct || !code.IsFunc(b.TypeOf(n.written)) {
					continue
				}
				for _, n.task = range b.functions(n.written) {
					b.reachable(n.task, deepestOp, func(call *ast.CallExpr, path []*ast.CallExpr) {
						if enqueues(b.imports.find(b.Callee(call))) && n.isOwn(b.Receiver(call.Fun), path) {
							b.addDeadlock(Deadlock{Node: call, Kind: SubmitsToOwnPool, Pool: inv.receiver.String()})
						}
					})
				}
			}
		}
	})
}

// workerInputs returns the channels that the lasting workers of hand-written pools receive from.
func (b *builder) workerInputs() map[*types.Var]bool {
	inputs := map[*types.Var]bool{}
	for _, s := range b.Starts {
		if s.Verdict != Pooled || !s.task.lasting {
			continue
		}
		for _, o := range s.task.ops {
			if o.kind == opRecv && o.place.Var != nil {
				inputs[o.place.Var] = true
			}
		}
	}
	return inputs
}

// isSameOwner reports whether the literal task is handed to the pool that root names inside it.
func (b *builder) isSameOwner(root *types.Var, task *code.Func) bool {
	switch parent := b.Parent(task.Node).(type) {
	case *ast.SendStmt:
		return b.Root(parent.Chan) == root
	case *ast.CallExpr:
		return b.Root(parent.Fun) == root && !slices.ContainsFunc(task.Calls, func(call *ast.CallExpr) bool {
			return code.CalledName(call) == code.CalledName(parent) && code.Text(call.Fun) != code.Text(parent.Fun)
		})
	}
	return false
}
