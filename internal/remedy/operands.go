package remedy

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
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

// keepInSight refuses a wrapper that would draw a new finding: the model
// looks for a counter only in the code close before the start.
func (p *patch) keepInSight(s *model.Start) {
	p.refuseIf(s.Limit != nil && s.Limit.Kind == model.Counter)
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
