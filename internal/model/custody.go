package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A custody says who can still end a goroutine when its starter has returned.
type custody struct {
	slots    []int        // the caller, through these
	captured []*types.Var // the function around a closure
	kept     bool         // code that the analysis does not follow
	endless  bool         // nobody, whoever holds its owner
	orphaned bool         // nobody: the starter made its owner and dropped it
}

// custodyOf sorts the owners of the goroutine that s leaves running.
func (b *builder) custodyOf(s *Start) (c custody) {
	fates := slices.Clone(s.valueFates)
	c.endless = s.task.endless
	for _, v := range s.task.owners {
		switch {
		case b.hasCancelIn(v, s), s.task.lasting && s.Func.Slot(v) == code.ReceiverSlot && b.isStream(v.Type()):
			c.kept = true
		case s.Func.Slot(v) != code.NoSlot:
			c.slots = append(c.slots, s.Func.Slot(v))
		case !code.IsLocal(v):
		case !b.DeclaredIn(v, s.Func.Node):
			c.captured = append(c.captured, v)
		case v == s.result || b.madeIn(place{Var: v}, s.Func.Node):
			fates = append(fates, b.FateOf(v, b.keepsNothing))
			c.kept = c.kept || b.isStoppedAside(s.Func, v) || v == s.result && !s.task.lasting && len(b.Reads(v)) > 0 && fates[len(fates)-1] == code.Dropped
		default:
			c.kept = true
		}
	}
	c.kept = c.kept || b.servesItsCall(s) || slices.Contains(fates, code.Kept) || s.leak != nil && s.leak.kept
	c.kept = c.kept || len(fates) > 0 && s.task.lasting && !s.task.endless && b.endsWithInput(s.task)
	if slices.Contains(fates, code.Returned) || !s.task.lasting && returnsChannel(s.Func) {
		c.slots = append(c.slots, code.ResultSlot)
	}
	c.orphaned = len(fates) > 0 && len(fates) == len(s.task.owners)+len(s.valueFates) && !c.kept && len(c.slots) == 0
	return c
}

// endsWithInput reports whether the service t waits on no channel, or on one that a call out of sight made for a context that can end.
func (b *builder) endsWithInput(t *task) bool {
	isForContext := func(origin code.Ref) bool {
		call := callIn(origin.Expr)
		if call == nil || len(call.Args) == 0 || !code.IsContext(b.TypeOf(call.Args[0])) {
			return false
		}
		made := callIn(b.Resolve(call.Args[0]))
		return made == nil || !slices.Contains([]string{"Background", "TODO", "WithoutCancel"}, code.CalledName(made))
	}
	return !hasKind(t.ops, opRecv, opWait) || slices.ContainsFunc(t.ops, func(o op) bool {
		return o.kind == opRecv && serves(o) && code.IsChan(b.typeOfPlace(o.place)) && slices.ContainsFunc(b.Trace(o.place.Ref).Origins, isForContext)
	})
}

func returnsChannel(f *code.Func) bool {
	return f.Sig.Results().Len() > 0 && code.IsChan(f.Sig.Results().At(0).Type())
}

// servesItsCall reports whether a passing goroutine talks to other parts of the
// call that starts it, as a feeder or a collector does, and so ends with them.
func (b *builder) servesItsCall(s *Start) bool {
	if s.Flaw.Kind == Abandoned || s.Flaw.Kind == WaitSkipped || s.Flaw.Kind == Stranded || s.Limit != nil {
		return false
	}
	stays := s.leak == nil && !s.task.lasting && slices.ContainsFunc(b.opsNear(s.Func, s.Func.Body, s.Node), func(o op) bool {
		return o.kind == opRecv && o.node.Pos() > s.Node.End() && !o.is(isPolled|isTimer|isSelected) && b.madeIn(o.place, s.Func.Node)
	})
	// Workers that wait for more are in the hands of whoever can close their input.
	if !stays && s.loop != nil && slices.ContainsFunc(s.task.channels, func(v *types.Var) bool {
		return slices.ContainsFunc(b.on(s.task.ops, place{Var: v}, opRecv), serves)
	}) {
		return false
	}
	return stays || slices.ContainsFunc(s.task.channels, func(v *types.Var) bool {
		return b.madeIn(place{Var: v}, s.Func.Node) && b.FateOf(v, b.keepsNothing) != code.Returned && (b.IsBusy(v) || slices.ContainsFunc(b.Reads(v), func(read ast.Expr) bool {
			method, _ := b.Parent(read).(*ast.SelectorExpr)
			_, sends := b.Parent(read).(*ast.SendStmt)
			takes := sends && read.Pos() < s.Node.Pos() && b.Enclosing(read) == s.Func
			return !code.Within(read, s.Node) && !takes && (method == nil || method.Sel.Name != "Add" && method.Sel.Name != "Go") && !b.isDetached(b.Enclosing(read))
		}))
	})
}

// keepsNothing reports whether call is known not to hold on to its arguments.
func (b *builder) keepsNothing(call *ast.CallExpr) bool {
	if lib := b.libraryCalls[call]; lib != nil {
		return lib.Row.Repeat != catalog.EachEvent && lib.Row.Role != catalog.Timer && lib.Row.Role != catalog.NewQueue
	}
	return onlyLogs(call)
}

// isTied reports whether the goroutine ends with a request or connection that
// the function was called for, and so shares that one's bound.
func (c custody) isTied() bool {
	return !c.endless && (c.kept || c.capturesStream() || slices.ContainsFunc(c.slots, func(slot int) bool { return slot != code.ReceiverSlot }))
}

func (c custody) capturesStream() bool {
	return slices.ContainsFunc(c.captured, func(v *types.Var) bool { return types.IsInterface(v.Type()) && !code.IsContext(v.Type()) })
}
