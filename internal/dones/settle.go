package dones

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// passesOn reports whether node sends v, or stores it for later.
func (d *Debt) passesOn(node ast.Node, v *types.Var) (found bool) {
	is := func(expr ast.Expr) bool { return d.pkg.Ref(expr).Var == v }
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SendStmt:
			found = found || is(n.Value)
		case *ast.CallExpr:
			found = found || d.pkg.Builtin(n) == "append" && slices.ContainsFunc(n.Args[1:], is)
		}
		return !found
	})
	return found
}

// settles reports whether node calls Done, or may leave that to other code.
func (d *Debt) settles(node ast.Node) bool {
	return d.reaches(node, deepestHelper) || d.path.Steps != "" && d.passesOn(node, d.path.Root)
}

// deepestHelper is how many calls away a Done is still seen.
const deepestHelper = 2

// reaches reports whether node uses the group for more than Wait or a positive
// Add, or names a function that does.
func (d *Debt) reaches(node ast.Node, depth int) (found bool) {
	ast.Inspect(node, func(n ast.Node) bool {
		if found {
			return false
		}
		switch n := n.(type) {
		case *ast.CallExpr:
			if sel, ok := n.Fun.(*ast.SelectorExpr); ok && d.pkg.Receiver(sel).Var == d.Group.Var {
				switch sel.Sel.Name {
				case "Wait":
					return false
				case "Add":
					count, known := d.pkg.Int(n.Args[0])
					found = known && count < 0
					return false
				case "Done":
					found = true
				}
			}
		case *ast.Ident:
			switch obj := d.pkg.Object(n).(type) {
			case *types.Var:
				found = obj == d.Group.Var || code.IsLocal(obj) && code.IsFunc(obj.Type()) && depth > 0 &&
					slices.ContainsFunc(d.pkg.Trace(code.Ref{Var: obj}).Origins, func(o code.Ref) bool { return d.reaches(o.Expr, depth-1) })
			case *types.Func:
				found = d.helps(d.pkg.Declared(obj), depth)
			}
		}
		return true
	})
	return found
}

func (d *Debt) helps(f *code.Func, depth int) bool {
	if f == nil || depth == 0 || code.IsLocal(d.Group.Var) {
		return false
	}
	found, known := d.helpers[f]
	if !known {
		if d.helpers == nil {
			d.helpers = map[*code.Func]bool{}
		}
		found = d.reaches(f.Body, depth-1)
		d.helpers[f] = found
	}
	return found
}
