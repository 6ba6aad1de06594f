package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// A limiter that is part of an object holds only that object's goroutines. A caller
// that makes the object, uses it and drops it has a new limiter each time.

// A Keeper is the operand of a function that has the limiter of its goroutines in it.
type Keeper struct {
	Slot int
	Kind LimitKind
	Name string // of the limiter's field
}

// keeperOf returns the keeper of the limit of s, or nil if it has none.
func (b *builder) keeperOf(s *Start) *Keeper {
	p := s.Limit.place
	switch slot := s.Func.Slot(p.root); {
	case slot == code.NoSlot, s.Limit.hasSecond:
	case s.leak != nil && s.leak.keeper != nil && p.Var == p.root:
		return &Keeper{slot, s.Limit.Kind, s.leak.keeper.Name}
	case b.isOwnPart(p):
		return &Keeper{slot, s.Limit.Kind, p.Var.Name()}
	}
	return nil
}

// hasSecondLimit reports whether the round is still held without the object that first is a part of.
func (r *round) hasSecondLimit(first *Limit) bool {
	root := first.place.root
	if r.start.Func.Slot(root) == code.NoSlot || !r.isOwnPart(first.place) {
		return false
	}
	rest := *r
	rest.ops = slices.DeleteFunc(slices.Clone(r.ops), func(o op) bool { return o.place.root == root && r.isOwnPart(o.place) })
	return rest.firstLimit() != nil
}

// isOwnPart reports whether p is a field of its root that no other value shares.
func (b *builder) isOwnPart(p place) bool {
	structure, ok := code.Deref(p.root.Type()).Underlying().(*types.Struct)
	if !ok || p.Var == nil || !slices.ContainsFunc(slices.Collect(structure.Fields()), func(field *types.Var) bool { return field.Origin() == p.Var }) {
		return false
	}
	switch p.Var.Type().Underlying().(type) {
	case *types.Basic, *types.Struct:
		return true
	}
	writes := b.Writes(p.Var)
	return len(writes) > 0 && !b.Trace(p.Ref).Open && !slices.ContainsFunc(writes, func(w code.Write) bool {
		return w.Kind != code.Assigned || b.Builtin(w.Value.Expr) != "make" && !b.makes(callIn(w.Value.Expr))
	})
}

// bindKeeper gives the call s the limit that its callee's keeper, or a sync.Once, has
// there. It reports false if that limit holds for good, so that there is no more to tell.
func (b *builder) bindKeeper(s *Start, inv invocation) bool {
	keeper, holder := s.leak.keeper, code.Ref{}
	if lib := b.libraryCalls[inv.call]; inv.use.OnlyOnce && keeper == nil && lib != nil {
		keeper, holder = &Keeper{Kind: Flag}, lib.Subject
	} else if inv.use.OnlyOnce || !inv.direct {
		return false
	} else {
		holder = b.argument(callee{receiver: inv.receiver}, inv.call, keeper.Slot)
	}
	p := b.place(holder)
	limit := &Limit{Kind: keeper.Kind, Name: p.String() + "." + keeper.Name, place: p}
	switch {
	case holder.Expr == nil || inv.use.Launched:
		return false
	case s.Func.Slot(p.root) != code.NoSlot && holder.Var != nil:
		s.Limit = limit
		return inv.use.OnlyOnce || p.Var == p.root
	case !b.isDisposable(p, inv.call):
		return false
	}
	if loop := b.LoopAround(inv.call); loop != nil && p.Var != nil && !b.madeIn(p, loop) {
		s.Limit = limit // it holds that loop, and is new only for what repeats the loop
		return keeper.Kind != Flag
	}
	return true
}

// isDisposable reports whether the function of call makes p, and has no more use for it after
// that call. Any other method might wait for the goroutines.
func (b *builder) isDisposable(p place, call *ast.CallExpr) bool {
	f, value := b.Enclosing(call), b.Trace(p.Ref)
	if slices.ContainsFunc(value.Vars, func(v *types.Var) bool { return v.Kind() != types.LocalVar && v.Kind() != types.ResultVar }) ||
		slices.ContainsFunc(value.Origins, func(origin code.Ref) bool { return !b.isConstruction(origin.Expr) }) {
		return false // it may be a copy of another, or from a cache
	} else if p.Var == nil {
		return b.isFresh(p.Ref, f.Node)
	}
	return p.Var == p.root && b.madeIn(p, f.Node) && b.FateOf(p.Var, b.keepsNothing) == code.Dropped && !slices.ContainsFunc(b.Reads(p.Var), func(read ast.Expr) bool {
		method, isMethod := b.Parent(read).(*ast.SelectorExpr)
		if code.Within(read, call) || isMethod && method.Sel.Name == code.CalledName(call) {
			return false
		}
		_, isDeferred := b.Parent(b.Parent(b.Parent(read))).(*ast.DeferStmt)
		return read.Pos() > call.Pos() || isDeferred || b.Enclosing(read) != f
	})
}

// isConstruction reports whether expr makes an object, and gives it no context that might end its goroutines.
func (b *builder) isConstruction(expr ast.Expr) bool {
	for node := range ast.Preorder(expr) {
		if operand, ok := node.(ast.Expr); ok && code.IsContext(b.TypeOf(operand)) {
			return false
		}
	}
	if call, ok := expr.(*ast.CallExpr); ok {
		fn := b.Callee(call)
		return b.Builtin(call) == "new" || fn != nil && fn.Signature().Recv() == nil && firstWord(fn.Name()) == "New"
	}
	_, isLiteral := expr.(*ast.CompositeLit)
	return isLiteral
}

// isHeldByKeeper reports whether the call s adds nothing to what its callee's own verdict says.
func (s *Start) isHeldByKeeper() bool { return s.hasKeeper && s.Verdict <= Lone }
