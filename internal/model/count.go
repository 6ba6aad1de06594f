package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A sizer tells a number that the code or its configuration fixes from one that
// grows with the input. Each method returns the input, or nil for a fixed size.
type sizer struct {
	*builder
	visiting []*types.Var
	steps    int
}

// inputOf returns the collection or value that the number n grows with, or nil.
func (b *builder) inputOf(n ast.Expr) ast.Expr { return (&sizer{builder: b}).number(n) }

// unfixed returns what the size of collection grows with, or nil if it is fixed.
func (b *builder) unfixed(collection ast.Expr) ast.Expr {
	if code.IsBasic(b.TypeOf(collection), types.IsInteger) {
		return b.inputOf(collection)
	}
	return (&sizer{builder: b}).collection(collection)
}

// mostSteps bounds the work for one size.
const mostSteps = 200

func (z *sizer) enter(v *types.Var) bool {
	const deepest = 8
	if z.steps++; len(z.visiting) >= deepest || z.steps > mostSteps || slices.Contains(z.visiting, v) {
		return false
	}
	z.visiting = append(z.visiting, v)
	return true
}

func (z *sizer) leave() { z.visiting = z.visiting[:len(z.visiting)-1] }

func (z *sizer) number(n ast.Expr) ast.Expr {
	if n == nil || z.Info.Types[n].Value != nil {
		return nil
	}
	switch e := z.Strip(n).(type) {
	case *ast.BinaryExpr:
		return z.arithmetic(e)
	case *ast.CallExpr:
		return z.result(e)
	case *ast.Ident, *ast.SelectorExpr:
		if v := z.Ref(e).Var; v != nil && z.enter(v) {
			defer z.leave()
			return z.variable(v)
		}
	}
	return nil
}

func (z *sizer) arithmetic(e *ast.BinaryExpr) ast.Expr {
	switch e.Op {
	case token.REM:
		return z.number(e.Y)
	case token.QUO:
		if input := z.number(e.X); input != nil {
			return input
		}
		// A total divided by a page size, rounded up.
		if sum, ok := z.Strip(e.X).(*ast.BinaryExpr); ok && sum.Op != token.MUL && mentions(sum, code.Text(z.Strip(e.Y))) {
			return leftmost(sum)
		}
		return nil
	}
	if input := z.number(e.X); input != nil || e.Op == token.SUB {
		return input
	}
	return z.number(e.Y)
}

func mentions(expr ast.Expr, text string) bool {
	for node := range ast.Preorder(expr) {
		if e, ok := node.(ast.Expr); ok && e != expr && code.Text(e) == text {
			return true
		}
	}
	return false
}

func leftmost(expr ast.Expr) ast.Expr {
	if binary, ok := ast.Unparen(expr).(*ast.BinaryExpr); ok {
		return leftmost(binary.X)
	}
	return expr
}

func (z *sizer) result(call *ast.CallExpr) ast.Expr {
	name, receiver := code.CalledName(call), z.Receiver(call.Fun)
	switch {
	case z.Builtin(call) == "len":
		return z.collection(call.Args[0])
	case hasWord(name, "min") && len(call.Args) > 1:
		return every(call.Args, z.number)
	case hasWord(name, "max"), name == "Ceil":
		return some(call.Args, z.number)
	case !receiver.IsZero() && (name == "Len" || name == "Length") && len(call.Args) == 0:
		return receiver.Expr
	case code.PackagePath(z.Callee(call)) == "strconv" && len(call.Args) > 0:
		if root := z.Root(z.Resolve(call.Args[0])); root != nil && z.isRequest(root.Type()) {
			return call.Args[0]
		}
	}
	return nil
}

func (b *builder) isRequest(t types.Type) bool {
	return code.IsNamed(t, "net/http", "Request") || code.IsNamed(t, "net/url", "Values") || b.handlerRow(t) != nil
}

// every returns the first input if each of items has one, and otherwise nil.
func every[T any](items []T, input func(T) ast.Expr) (first ast.Expr) {
	for _, item := range items {
		found := input(item)
		if found == nil {
			return nil
		}
		if first == nil {
			first = found
		}
	}
	return first
}

// some returns the first input that one of items has, or nil.
func some[T any](items []T, input func(T) ast.Expr) ast.Expr {
	for _, item := range items {
		if found := input(item); found != nil {
			return found
		}
	}
	return nil
}

// variable finds a number to be the input only if all that it is ever given is:
// one fixed value is enough to make the rest a default or a clamp.
func (z *sizer) variable(v *types.Var) ast.Expr {
	writes := slices.DeleteFunc(slices.Clone(z.Writes(v)), func(w code.Write) bool {
		return w.Kind == code.Zeroed || w.Kind == code.Updated || z.isFloor(w, v)
	})
	if v.Pkg() != z.Types || v.IsField() && v.Exported() {
		return nil
	}
	input := every(writes, func(w code.Write) ast.Expr {
		switch w.Kind {
		case code.Assigned:
			return z.number(w.Value.Expr)
		case code.Passed:
			return z.passed(w, v, z.number)
		}
		return nil
	})
	if input != nil && z.isCapped(v) {
		return nil
	}
	return input
}

// isFloor recognises if n < 1 { n = 1 }, which raises a number and so does not fix it.
func (z *sizer) isFloor(w code.Write, v *types.Var) bool {
	guard, ok := z.Parent(z.Parent(w.Node)).(*ast.IfStmt)
	if !ok || w.Kind != code.Assigned || z.Info.Types[w.Value.Expr].Value == nil {
		return false
	}
	test, ok := ast.Unparen(guard.Cond).(*ast.BinaryExpr)
	return ok && z.Ref(test.X).Var == v && (test.Op == token.LSS || test.Op == token.LEQ || test.Op == token.EQL)
}

func (z *sizer) passed(w code.Write, param *types.Var, input func(ast.Expr) ast.Expr) ast.Expr {
	args, _ := z.Arguments(z.FuncAt(w.Node), param)
	return every(args, func(arg code.Ref) ast.Expr {
		if arg.Expr == nil {
			return nil
		}
		return input(arg.Expr)
	})
}

// isCapped reports whether the function of v refuses it, cuts it or starts it
// afresh once it or its length passes a fixed bound.
func (z *sizer) isCapped(v *types.Var) bool {
	return slices.ContainsFunc(z.Reads(v), func(read ast.Expr) bool { return z.caps(read, v) })
}

// caps reports whether read, of v, is such a test. A field must be tested where it is added to.
func (z *sizer) caps(read ast.Expr, v *types.Var) bool {
	if call, ok := z.Parent(read).(*ast.CallExpr); ok && z.Builtin(call) == "len" {
		read = call
	}
	test, ok := z.Parent(read).(*ast.BinaryExpr)
	if !ok || test.X != read || test.Op != token.GTR && test.Op != token.GEQ && test.Op != token.EQL || z.isAtMostOne(test.Y) || z.number(test.Y) != nil {
		return false
	}
	for parent := range z.Ancestors(test) {
		if guard, ok := parent.(*ast.IfStmt); ok {
			writes := func(test func(code.Write) bool) bool { return slices.ContainsFunc(z.Writes(v), test) }
			adds := writes(func(w code.Write) bool {
				return w.Node.Pos() > guard.End() && z.Enclosing(w.Node) == z.Enclosing(guard) && (w.Kind == code.ElementSet || z.resizes(v, w.Value.Expr) == opPush)
			})
			refuses := z.givesUp(guard.Body) && !containsLoop(guard.Body)
			return refuses && (adds || code.IsLocal(v) && test.Op != token.EQL) ||
				code.IsLocal(v) && writes(func(w code.Write) bool { return code.Within(w.Node, guard.Body) })
		}
	}
	return false
}

// cappedFields returns the keys of the exported fields whose length the package caps.
func (b *builder) cappedFields() (keys []string) {
	for _, f := range b.Funcs {
		for _, call := range f.Calls {
			if name, ok := call.Fun.(*ast.Ident); !ok || name.Name != "len" || len(call.Args) != 1 {
				continue
			}
			if field, ok := call.Args[0].(*ast.SelectorExpr); ok && field.Sel.IsExported() {
				if v := b.Ref(field).Var; v != nil && v.Pkg() == b.Types && (&sizer{builder: b}).caps(field, v) {
					keys = append(keys, placeKey(v))
				}
			}
		}
	}
	return keys
}

// givesUp reports whether block ends by leaving the code around it.
func (b *builder) givesUp(block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	switch last := block.List[len(block.List)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	case *ast.ExprStmt:
		call, ok := last.X.(*ast.CallExpr)
		return ok && b.NeverReturns(call)
	}
	return false
}

func containsLoop(root ast.Node) (found bool) {
	code.InspectOwn(root, func(n ast.Node) { found = found || isLoop(n) })
	return found
}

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
	if v.IsField() && v.Exported() || len(writes) == 0 {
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
	return !all || slices.ContainsFunc(calls, func(call *ast.CallExpr) bool {
		if f.Sig.Variadic() && slot == f.Sig.Params().Len() && !call.Ellipsis.IsValid() {
			return false
		}
		arg := z.Arg(call, slot).Expr
		return arg == nil || z.collection(arg) != nil
	})
}
