package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

func (z *sizer) collection(c ast.Expr) ast.Expr {
	if z.steps++; z.steps > 2*mostSteps {
		return c
	}
	if _, isArray := code.Deref(z.TypeOf(c)).Underlying().(*types.Array); isArray || z.Info.Types[c].Value != nil || z.Info.Types[c].IsNil() {
		return nil
	}
	switch e := z.Strip(c).(type) {
	case *ast.CompositeLit:
		return nil
	case *ast.SliceExpr:
		if e.High != nil && z.isWindow(e.Low, e.High) || z.collection(e.X) == nil {
			return nil
		}
	case *ast.CallExpr:
		return z.produced(e)
	case *ast.Ident, *ast.SelectorExpr:
		v := z.Ref(e).Var
		if v != nil && slices.Contains(z.visiting, v) {
			return nil
		}
		if v != nil && z.enter(v) {
			defer z.leave()
			if !z.grows(v) {
				return nil
			}
		}
	}
	return c
}

// isWindow reports whether high stays within a fixed distance of low.
func (z *sizer) isWindow(low, high ast.Expr) bool {
	if low == nil {
		return z.number(high) == nil && !z.isMeasured(high)
	}
	switch e := z.Strip(high).(type) {
	case *ast.BinaryExpr:
		return e.Op == token.ADD && code.Text(e.X) == code.Text(low) && z.number(e.Y) == nil
	case *ast.CallExpr:
		return hasWord(code.CalledName(e), "min") && slices.ContainsFunc(e.Args, func(arg ast.Expr) bool { return z.isWindow(low, arg) })
	case *ast.Ident:
		if v := z.Ref(e).Var; v != nil && z.enter(v) {
			defer z.leave()
			return slices.ContainsFunc(z.Writes(v), func(w code.Write) bool { return w.Kind == code.Assigned && z.isWindow(low, w.Value.Expr) })
		}
	}
	return false
}

// isMeasured reports whether n is counted up or read from somewhere, as in buf[:n].
func (z *sizer) isMeasured(n ast.Expr) bool {
	v := z.Ref(n).Var
	return v != nil && slices.ContainsFunc(z.Writes(v), func(w code.Write) bool { return w.Kind == code.Updated || w.Kind == code.Ranged })
}

func (z *sizer) produced(call *ast.CallExpr) ast.Expr {
	switch z.Builtin(call) {
	case "make":
		if _, isSlice := code.Shape(z.TypeOf(call)).(*types.Slice); isSlice {
			return z.number(call.Args[1])
		}
		return nil
	case "append":
		if z.repeatsFreely(call) || z.collection(call.Args[0]) != nil || call.Ellipsis.IsValid() && z.collection(call.Args[1]) != nil {
			return call
		}
		return nil
	}
	if lib := z.libraryCalls[call]; lib != nil && lib.Row.Role == catalog.View {
		return z.collection(lib.arg(lib.Row.Items))
	}
	if f := z.Declared(z.Callee(call)); f != nil && f.Sig.Results().Len() > 0 && z.enter(f.Sig.Results().At(0)) {
		defer z.leave()
		if some(z.Returned(f, 0), func(r code.Ref) ast.Expr {
			if r.Expr == nil {
				return call
			}
			return z.collection(r.Expr)
		}) == nil {
			return nil
		}
	}
	return call
}

// repeatsFreely reports whether node, which adds to a collection, can run any number of times.
func (z *sizer) repeatsFreely(node ast.Node) bool {
	grown := z.visiting[max(0, len(z.visiting)-1):]
	if f := z.Enclosing(node); len(grown) == 1 && f != nil && !z.DeclaredIn(grown[0], f.Node) && !z.sizesIn(grown[0], f) {
		return true
	}
	for parent := range z.Ancestors(node) {
		if isLoop(parent) && code.Within(node, loopBody(parent.(ast.Stmt))) && (len(grown) == 0 || !z.DeclaredIn(grown[0], parent)) && !z.isFixedLoop(parent.(ast.Stmt)) {
			return true
		}
	}
	return false
}

// sizesIn reports whether f is where the field v is set up, rather than added to later.
func (z *sizer) sizesIn(v *types.Var, f *code.Func) bool {
	return v.IsField() && f.Obj != nil && (f.Sig.Recv() == nil && hasWord(f.Obj.Name(), "new") ||
		slices.ContainsFunc(z.Writes(v), func(w code.Write) bool {
			return w.Kind == code.Assigned && code.Within(w.Node, f.Node) && z.Builtin(w.Value.Expr) == "make"
		}))
}

// grows reports whether anything that v is given has a size that is not fixed.
func (z *sizer) grows(v *types.Var) bool {
	writes := z.Writes(v)
	if v.Pkg() != z.Types {
		table := z.imports.tables[v.Pkg().Path()]
		return table == nil || !slices.Contains(table.Capped, placeKey(v))
	}
	if v.IsField() && v.Exported() || len(writes) == 0 || len(writes) > mostWrites {
		return !z.isCapped(v)
	}
	_, isMap := code.Shape(v.Type()).(*types.Map)
	return !z.isCapped(v) && slices.ContainsFunc(writes, func(w code.Write) bool {
		switch w.Kind {
		case code.Assigned:
			return w.Value.Result != 0 || z.collection(w.Value.Expr) != nil
		case code.ElementSet:
			return isMap && z.repeatsFreely(w.Node) && !z.isBucket(w.Node)
		case code.Ranged:
			lib := z.LibraryCall(z.Resolve(w.Value.Expr))
			return lib == nil || lib.Row.Role != catalog.Chunk || z.number(lib.arg(lib.Row.Limit)) != nil
		case code.Passed:
			return z.isGivenInput(z.FuncAt(w.Node), v)
		}
		return w.Kind == code.Addressed
	})
}

// isBucket reports whether set stores under a remainder, of which there are a fixed few.
func (z *sizer) isBucket(set ast.Node) bool {
	assignment, ok := set.(*ast.AssignStmt)
	if !ok {
		return false
	}
	element, ok := assignment.Lhs[0].(*ast.IndexExpr)
	if !ok {
		return false
	}
	key, ok := z.Resolve(element.Index).(*ast.BinaryExpr)
	return ok && key.Op == token.REM && z.number(key.Y) == nil
}

func (z *sizer) isGivenInput(f *code.Func, param *types.Var) bool {
	calls, all := z.Callers(f)
	slot := f.Slot(param)
	return !all || slices.ContainsFunc(calls[:min(len(calls), mostWrites)], func(call *ast.CallExpr) bool {
		if f.Sig.Variadic() && slot == f.Sig.Params().Len() && !call.Ellipsis.IsValid() {
			return false
		}
		arg := z.Arg(call, slot).Expr
		return arg == nil || z.collection(arg) != nil
	})
}
