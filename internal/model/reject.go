package model

import (
	"go/ast"
	"go/types"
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
		if dropped, blank := b.dropsResult(lib.Call); dropped && b.canRefuse(lib, pools, blank) {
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
		if p.Row.Is(catalog.Configured) {
			return p.onFull == refuses
		}
		return !p.isBoundless() && (always || p.onFull == refuses)
	})
}

// owed returns a Done or Close that others count on the task of lib for, or "".
func (b *builder) owed(lib *LibraryCall) (owed string) {
	for _, f := range b.functions(lib.arg(lib.Row.Task)) {
		for _, o := range b.ops(f) {
			call, isCall := o.node.(*ast.CallExpr)
			borrowed := func(v *types.Var) bool { return v != nil && !b.DeclaredIn(v, f.Node) }
			owes := o.isAny(opDone, opClose) || o.kind == opRelease && !o.is(isGuessed) && !b.has(b.ops(f), o.place, opAcquire) ||
				o.kind == opStop && isCall && o.depth == 0 && code.CalledName(call) == "Close"
			if owes && isCall && borrowed(o.place.root) && owed == "" {
				owed = o.place.String()
			}
		}
	}
	return owed
}
