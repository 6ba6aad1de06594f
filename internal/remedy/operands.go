package remedy

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strconv"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
)

// wrapCall replaces the keyword of stmt with before, and puts after behind its
// call, which thereby moves into a closure.
//
// A go statement evaluates its function and arguments before the goroutine
// starts, and a closure would do so later. So each operand is first copied into a
// new variable, in one assignment, which has the order of evaluation of a call.
// A method value copies its receiver and panics on nil just as the call did. Only
// an operand that is the same at any moment, and cannot panic, stays in place.
func (p *patch) wrapCall(stmt *ast.GoStmt, before, after string) {
	call := stmt.Call
	p.refuseIf(p.Builtin(call) != "")
	operands := slices.DeleteFunc(append([]ast.Expr{call.Fun}, call.Args...), func(e ast.Expr) bool { return p.isTimeless(e, stmt) })
	taken := slices.Concat(p.names, namesOutside(call, operands))
	var names, values []string
	for _, operand := range operands {
		p.refuseIf(!p.canBeCopied(operand))
		name := fresh(p.nameFor(call, operand), taken)
		taken, names, values = append(taken, name), append(names, name), append(values, p.source(operand))
		p.replace(operand.Pos(), operand.End(), name)
	}
	if len(names) > 0 {
		before = strings.Join(names, ", ") + " := " + strings.Join(values, ", ") + "\n" + before
		if !p.endsScope(stmt, names) {
			before, after = "{\n"+before, after+"\n}"
		}
	}
	p.replace(stmt.Pos(), call.Pos(), before)
	p.insert(call.End(), after)
}

// endsScope reports whether names can be declared at stmt with no effect on other code.
func (p *patch) endsScope(stmt ast.Stmt, names []string) bool {
	block, ok := p.Parent(stmt).(*ast.BlockStmt)
	scope := p.Types.Scope().Innermost(stmt.Pos())
	return ok && block.List[len(block.List)-1] == stmt && !slices.ContainsFunc(names, func(name string) bool { return scope.Lookup(name) != nil })
}

// namesOutside returns the names in call that a new variable could hide: all but those in operands, and fields.
func namesOutside(call *ast.CallExpr, operands []ast.Expr) (names []string) {
	ast.PreorderStack(call, nil, func(node ast.Node, stack []ast.Node) bool {
		expr, _ := node.(ast.Expr)
		if slices.Contains(operands, expr) {
			return false
		}
		if ident, ok := node.(*ast.Ident); ok {
			if selector, ok := stack[len(stack)-1].(*ast.SelectorExpr); !ok || selector.Sel != ident {
				names = append(names, ident.Name)
			}
		}
		return true
	})
	return names
}

func fresh(name string, taken []string) string {
	candidate := name
	for n := 2; slices.Contains(taken, candidate); n++ {
		candidate = name + strconv.Itoa(n)
	}
	return candidate
}

// nameFor names the copy of an operand after the operand, or else after its parameter.
func (p *patch) nameFor(call *ast.CallExpr, operand ast.Expr) string {
	name := "arg"
	if operand == call.Fun {
		name = "run"
	} else if sig, ok := code.Shape(p.TypeOf(call.Fun)).(*types.Signature); ok {
		if param := sig.Params().At(min(slices.Index(call.Args, operand), sig.Params().Len()-1)).Name(); param != "" && param != "_" {
			name = param
		}
	}
	own := name
	switch e := ast.Unparen(operand).(type) {
	case *ast.Ident:
		own = e.Name
	case *ast.SelectorExpr:
		own = strings.ToLower(e.Sel.Name[:1]) + e.Sel.Name[1:]
	}
	if !token.IsIdentifier(own) || types.Universe.Lookup(own) != nil {
		return name
	}
	return own
}

// canBeCopied reports whether x := operand gives one value, of the type that
// the call gave it, and whether its text can move without taking other fixes along.
func (p *patch) canBeCopied(operand ast.Expr) bool {
	t := p.TypeOf(operand)
	if _, several := t.(*types.Tuple); several {
		return false
	}
	switch ast.Unparen(operand).(type) {
	case *ast.BinaryExpr, *ast.UnaryExpr:
		if code.IsBasic(t, types.IsBoolean) && !types.Identical(types.Default(t), types.Typ[types.Bool]) {
			return false // a comparison takes its type from its use
		}
	}
	for node := range ast.Preorder(operand) {
		switch n := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.BinaryExpr:
			if (n.Op == token.SHL || n.Op == token.SHR) && p.Info.Types[n.X].Value != nil && p.Info.Types[n].Value == nil {
				return false // and so does 1 << n
			}
		}
	}
	return true
}

// isTimeless reports whether expr means the same in a closure that runs later as it does at stmt.
func (p *patch) isTimeless(expr ast.Expr, stmt *ast.GoStmt) bool {
	if tv := p.Info.Types[expr]; tv.Value != nil || tv.IsNil() {
		return true
	}
	switch e := ast.Unparen(expr).(type) {
	case *ast.FuncLit:
		return true
	case *ast.Ident:
		v, isVar := p.Info.Uses[e].(*types.Var)
		return !isVar || p.isSettled(v, stmt)
	case *ast.UnaryExpr:
		_, isName := ast.Unparen(e.X).(*ast.Ident)
		return e.Op == token.AND && isName
	case *ast.IndexExpr:
		return p.Info.Types[e.Index].IsType() && p.isTimeless(e.X, stmt)
	case *ast.IndexListExpr:
		return p.isTimeless(e.X, stmt)
	case *ast.SelectorExpr:
		return p.isTimelessSelector(e, stmt)
	}
	return false
}

func (p *patch) isTimelessSelector(e *ast.SelectorExpr, stmt *ast.GoStmt) bool {
	selection := p.Info.Selections[e]
	if selection == nil {
		_, isFunc := p.Info.Uses[e.Sel].(*types.Func)
		return isFunc
	}
	if selection.Kind() != types.MethodVal {
		return selection.Kind() == types.MethodExpr
	}
	// Only a pointer method of the variable itself neither reads memory nor checks for nil.
	receiver, isName := ast.Unparen(e.X).(*ast.Ident)
	if !isName || len(selection.Index()) > 1 || !isPointer(selection.Obj().(*types.Func).Signature().Recv().Type()) {
		return false
	}
	return !isPointer(p.TypeOf(receiver)) || p.isTimeless(receiver, stmt)
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

// isSettled reports whether v keeps, for as long as it lives, the value that it has at stmt.
func (p *patch) isSettled(v *types.Var, stmt *ast.GoStmt) bool {
	if !code.IsLocal(v) || v.Kind() == types.ResultVar || changesInPlace(v.Type()) {
		return false
	}
	// Before Go 1.22, all rounds of a loop share its variables.
	language := p.Info.FileVersions[p.file]
	perRound := language == "" || version.Compare(language, "go1.22") >= 0
	return !slices.ContainsFunc(p.Uses(v), func(use *ast.Ident) bool {
		declares, user := p.Info.Defs[use] == v, p.Parent(use)
		for isParen := true; isParen; {
			if _, isParen = user.(*ast.ParenExpr); isParen {
				user = p.Parent(user)
			}
		}
		switch n := user.(type) {
		case *ast.RangeStmt:
			return !code.Within(use, n.X) && (!declares || !perRound)
		case *ast.AssignStmt:
			return use.Pos() < n.TokPos && !declares && (!perRound || !p.stepsOwnCopy(n, v, stmt))
		case *ast.IncDecStmt:
			return !perRound || !p.stepsOwnCopy(n, v, stmt)
		case *ast.UnaryExpr:
			return n.Op == token.AND
		}
		return false
	})
}

// stepsOwnCopy reports whether change is the post statement of a loop around stmt that declares v, and so acts on the next round's v.
func (p *patch) stepsOwnCopy(change ast.Stmt, v *types.Var, stmt *ast.GoStmt) bool {
	loop, ok := p.Parent(change).(*ast.ForStmt)
	return ok && loop.Post == change && loop.Init != nil && p.DeclaredIn(v, loop.Init) && code.Within(stmt, loop.Body)
}

// changesInPlace reports whether a variable of type t can change through a field, an element or a method.
func changesInPlace(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return true
	}
	_, isTypeParam := types.Unalias(t).(*types.TypeParam)
	return isTypeParam || types.NewMethodSet(types.NewPointer(t)).Len() > types.NewMethodSet(t).Len()
}
