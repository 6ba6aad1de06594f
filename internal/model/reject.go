package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A LostReject is a submit that can lose its task with nobody the wiser.
type LostReject struct {
	Lib *LibraryCall
	// Owed is what a task that may be discarded has to do, or "" if the problem is a dropped result.
	Owed string
}

func (b *builder) findLostRejects() {
	for _, lib := range b.LibraryCalls {
		if !lib.Row.Is(catalog.Refuses) || lib.Row.Role == catalog.Acquire {
			continue
		}
		pools := b.poolsOf(lib.Subject)
		if dropped, blank := b.dropsResult(lib.Call); dropped && b.canRefuse(lib, pools, blank) && !b.submitsDrainer(lib) && !b.coalesces(lib, pools) {
			b.LostRejects = append(b.LostRejects, LostReject{Lib: lib})
		} else if owed := b.owed(lib); owed != "" && slices.ContainsFunc(pools, func(p *Pool) bool { return p.onFull == discards }) {
			b.LostRejects = append(b.LostRejects, LostReject{lib, owed})
		}
	}
}

// dropsResult reports whether nothing gets the last result of call, and whether that is spelt out.
func (b *builder) dropsResult(call *ast.CallExpr) (dropped, blank bool) {
	switch parent := b.Parent(call).(type) {
	case *ast.ExprStmt, *ast.GoStmt, *ast.DeferStmt:
		return true, false
	case *ast.AssignStmt:
		last, ok := parent.Lhs[len(parent.Lhs)-1].(*ast.Ident)
		dropped = ok && len(parent.Rhs) == 1 && last.Name == "_"
	}
	return dropped, true
}

// canRefuse reports whether lib can fail for load. A pool that is made out of
// sight is taken to have its library's default, unless the user wrote _ for the result.
func (b *builder) canRefuse(lib *LibraryCall, pools []*Pool, blank bool) bool {
	always := !lib.Row.Is(catalog.Blocks)
	if len(pools) == 0 {
		return always && (!blank || lib.Row.Role != catalog.Submit)
	}
	return slices.ContainsFunc(pools, func(p *Pool) bool {
		return (p.onFull == refuses || always && !p.Row.Is(catalog.Configured)) && !p.isBoundless() && !b.isSizedFor(p, lib)
	})
}

// submitsDrainer reports whether the task of lib empties a queue that outlasts it. The pool is then full of others that do.
func (b *builder) submitsDrainer(lib *LibraryCall) bool {
	return slices.ContainsFunc(b.functions(lib.arg(lib.Row.Task)), func(f *code.Func) bool {
		return slices.ContainsFunc(b.ops(f), func(o op) bool {
			return o.kind == opPop && o.is(isLooped) && !o.is(isKeyed) && o.place.Var != nil && o.place.Var.IsField()
		})
	})
}

// coalesces reports whether lib is the only submit to a pool of one, and always of the same method.
// A refusal then means that this very job is under way.
func (b *builder) coalesces(lib *LibraryCall, pools []*Pool) bool {
	if len(pools) != 1 || len(pools[0].Submits) != 1 || pools[0].Workers.Expr == nil || !b.isAtMostOne(pools[0].Workers.Expr) {
		return false
	}
	owner := b.Receiver(lib.arg(lib.Row.Task))
	return owner.Var != nil && owner.Var == b.Root(lib.Subject.Expr)
}

// isSizedFor reports whether p is made for the one loop that feeds it, with room for every round.
func (b *builder) isSizedFor(p *Pool, submit *LibraryCall) bool {
	loops := b.loopsAround(submit.Call)
	if len(p.Submits) != 1 || p.Func != b.Enclosing(submit.Call) || len(loops) != len(b.loopsAround(p.Node))+1 || b.count(loops[0]) == nil {
		return false
	}
	rounds := code.Text(b.count(loops[0]))
	return slices.ContainsFunc([]ast.Expr{p.Workers.Expr, p.Queue.Expr}, func(room ast.Expr) bool {
		return room != nil && (code.Text(room) == rounds || code.Text(b.Resolve(room)) == "len("+rounds+")")
	})
}

// owed returns a Done or Close that others count on the task of lib for, or "".
func (b *builder) owed(lib *LibraryCall) string {
	for _, f := range b.functions(lib.arg(lib.Row.Task)) {
		for _, o := range b.ops(f) {
			if root := o.place.root; root != nil && (!b.DeclaredIn(root, f.Node) || f.Slot(root) == code.ReceiverSlot) && b.settlesDebt(o, f) {
				return o.place.String()
			}
		}
	}
	return ""
}

// settlesDebt reports whether o, an op of task, finishes what its submitter began.
func (b *builder) settlesDebt(o op, task *code.Func) bool {
	call, ok := o.node.(*ast.CallExpr)
	switch {
	case !ok:
		return false
	case o.kind == opDone:
		// A task that also adds to the group owes it nothing until it runs.
		return !slices.ContainsFunc(task.Calls, func(add *ast.CallExpr) bool {
			return code.CalledName(add) == "Add" && b.Receiver(add.Fun).Var == o.place.Var
		})
	case o.kind == opRelease:
		return !o.is(isGuessed) && !b.has(b.ops(task), o.place, opAcquire)
	case o.kind == opStop:
		return o.depth == 0 && code.CalledName(call) == "Close" || code.IsLocal(o.place.Var) && b.isStream(o.place.Var.Type())
	}
	return o.kind == opClose
}
