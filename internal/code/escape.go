package code

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A Fate is what becomes of a value that a function makes. Later ones win.
type Fate uint8

// The fates.
const (
	Dropped  Fate = iota // only its own function uses it
	Returned             // it, or a struct that holds it, goes to the caller
	Kept                 // it is stored, or passed to code that may store it
)

// FateOf says what becomes of the local variable v. harmless, if not nil, names
// the calls that do not keep their arguments.
func (p *Package) FateOf(v *types.Var, harmless func(*ast.CallExpr) bool) Fate {
	return (&escape{pkg: p, harmless: harmless, seen: map[*types.Var]bool{}}).variable(v)
}

// FateOfValue is FateOf for the value of expr.
func (p *Package) FateOfValue(expr ast.Expr, harmless func(*ast.CallExpr) bool) Fate {
	return (&escape{pkg: p, harmless: harmless, seen: map[*types.Var]bool{}}).value(expr)
}

type escape struct {
	pkg      *Package
	harmless func(*ast.CallExpr) bool
	seen     map[*types.Var]bool
}

func (e *escape) variable(v *types.Var) (fate Fate) {
	if !IsLocal(v) || len(e.seen) > widestTrace || e.pkg.IsBusy(v) {
		return Kept
	}
	if e.seen[v] {
		return Dropped
	}
	e.seen[v] = true
	if v.Kind() == types.ResultVar {
		fate = Returned
	}
	for _, read := range e.pkg.Reads(v) {
		if fate = max(fate, e.value(read), e.captured(read, v)); fate == Kept {
			break
		}
	}
	return fate
}

// captured is the fate of the closure, if any, through which read reaches v.
func (e *escape) captured(read ast.Expr, v *types.Var) Fate {
	var closure *Func
	for f := e.pkg.Enclosing(read); f != nil && !e.pkg.DeclaredIn(v, f.Node); f = f.Parent {
		closure = f
	}
	if closure == nil {
		return Dropped
	}
	if _, sent := e.pkg.Parent(closure.Node).(*ast.SendStmt); sent {
		return Dropped
	}
	return e.value(closure.Node.(*ast.FuncLit))
}

func (e *escape) value(expr ast.Expr) Fate {
	p := e.pkg
	switch parent := p.Parent(expr).(type) {
	case *ast.ParenExpr, *ast.StarExpr, *ast.TypeAssertExpr, *ast.KeyValueExpr, *ast.CompositeLit:
		return e.value(parent.(ast.Expr))
	case *ast.UnaryExpr:
		if parent.Op == token.AND {
			return e.value(parent)
		}
	case *ast.ReturnStmt:
		return Returned
	case *ast.SendStmt:
		if parent.Value == expr {
			return Kept
		}
	case *ast.SelectorExpr:
		if s := p.Info.Selections[parent]; s != nil && s.Kind() == types.MethodVal && p.CallOf(parent) == nil {
			return e.value(parent)
		}
	case *ast.AssignStmt:
		if i := slices.Index(parent.Rhs, expr); i >= 0 {
			return e.target(parent.Lhs[i])
		}
	case *ast.ValueSpec:
		if i := slices.Index(parent.Values, expr); i >= 0 {
			return e.target(parent.Names[i])
		}
	case *ast.CallExpr:
		return e.argument(parent, expr)
	}
	return Dropped
}

func (e *escape) target(target ast.Expr) Fate {
	root := e.pkg.Root(target)
	switch {
	case isIdent(target) && (root == nil || root.Name() == "_"):
		return Dropped
	case isIdent(target):
		return e.variable(root)
	}
	// A field or element shares the fate of its container, if that is made here.
	if definition, ok := e.pkg.Definition(root); ok {
		if _, literal := e.pkg.Strip(definition.Expr).(*ast.CompositeLit); literal {
			return e.variable(root)
		}
	}
	return Kept
}

func (e *escape) argument(call *ast.CallExpr, expr ast.Expr) Fate {
	switch builtin := e.pkg.Builtin(call); {
	case call.Fun == expr:
		return Dropped
	case builtin == "append" || e.pkg.Info.Types[call.Fun].IsType():
		return e.value(call)
	case builtin != "" || e.harmless != nil && e.harmless(call):
		return Dropped
	}
	// A constructor that passes a part along with its result joins the two.
	joins := slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return arg != expr && e.isUnderConstruction(arg) })
	if f := e.pkg.Declared(e.pkg.Callee(call)); f != nil && !joins {
		fate := e.variable(f.Param(slices.Index(call.Args, expr) + 1))
		if fate == Returned {
			return e.value(call)
		}
		return fate
	}
	return Kept
}

// isUnderConstruction reports whether expr points to what its function ends by returning.
func (e *escape) isUnderConstruction(expr ast.Expr) bool {
	f, v := e.pkg.Enclosing(expr), e.pkg.Ref(expr).Var
	if f == nil || !IsLocal(v) || Deref(v.Type()) == v.Type() {
		return false
	}
	last, ok := f.Body.List[len(f.Body.List)-1].(*ast.ReturnStmt)
	return ok && len(last.Results) > 0 && e.pkg.Ref(last.Results[0]).Var == v
}
