package code

import (
	"go/ast"
	"go/types"
	"strings"
)

// A Path tells one value from another within a function: a.mu from b.mu, which
// are the same Ref. Equal paths name the same value while Root keeps its own.
type Path struct {
	Root  *types.Var
	Steps string // the fields, elements and calls after it
}

// Contains reports whether other is path, or a part of it.
func (path Path) Contains(other Path) bool {
	return path.Root == other.Root && strings.HasPrefix(other.Steps+".", path.Steps+".")
}

// PathOf returns the path of expr, with embedded fields spelled out.
func (p *Package) PathOf(expr ast.Expr) Path {
	switch e := p.Strip(expr).(type) {
	case *ast.Ident:
		v, _ := p.Object(e).(*types.Var)
		return Path{Root: v}
	case *ast.SelectorExpr:
		selection := p.Info.Selections[e]
		if selection == nil {
			return p.PathOf(e.Sel)
		}
		return p.OwnerPath(e).with("." + e.Sel.Name)
	case *ast.IndexExpr:
		return p.PathOf(e.X).with("[" + types.ExprString(e.Index) + "]")
	case *ast.CallExpr:
		return p.PathOf(e.Fun).with("(" + types.ExprString(e) + ")")
	}
	return Path{Steps: types.ExprString(expr)}
}

// OwnerPath returns the path of the value that has the field or method sel.
func (p *Package) OwnerPath(sel *ast.SelectorExpr) Path {
	path := p.PathOf(sel.X)
	if selection := p.Info.Selections[sel]; selection != nil {
		t, embedded := selection.Recv(), selection.Index()
		for _, i := range embedded[:len(embedded)-1] {
			if structure, ok := Deref(t).Underlying().(*types.Struct); ok {
				path, t = path.with("."+structure.Field(i).Name()), structure.Field(i).Type()
			}
		}
	}
	return path
}

func (path Path) with(step string) Path { return Path{path.Root, path.Steps + step} }
