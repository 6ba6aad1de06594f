package remedy

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
)

// NamePool gives a constructor the name that it lacks.
//
// It keeps behaviour because it changes one constant, which the catalog knows to
// be a name: libraries show it in profiles, logs and metrics, and size nothing by
// it. The exception is the point of the fix: poolkit refuses a blank name, so its
// constructor stops failing.
//
// The argument fails where other code reads the same constant or configuration,
// and for a constructor that takes no name: its twin starts reporting metrics.
func NamePool(m *model.Model, lib *model.LibraryCall) *analysis.SuggestedFix {
	if lib.Label() == nil {
		return nil
	}
	p := newPatch(m, lib.Call)
	holder := ""
	if v := p.Holder(lib.Call, 0); v != nil && v.Name() != "_" {
		holder = v.Name()
	}
	p.name(lib.Label(), p.title(lib.Call, holder))
	return p.fix("Name it")
}

// name writes title into a blank string, or into the configuration that lacks one.
func (p *patch) name(expr ast.Expr, title string) {
	switch e := p.Strip(expr).(type) {
	case *ast.BasicLit:
		p.replace(e.Pos(), e.End(), title)
	case *ast.Ident:
		v, _ := p.Info.Uses[e].(*types.Var)
		if definition, ok := p.Definition(v); ok && definition.Expr != nil && len(p.Uses(v)) == 2 {
			p.name(definition.Expr, title)
		} else {
			p.refused = true
		}
	case *ast.CallExpr:
		if code.PackagePath(p.Callee(e)) == catalog.PoolkitPath && len(e.Args) > 0 {
			p.name(e.Args[0], title) // a ready configuration
		} else {
			p.refused = true
		}
	case *ast.CompositeLit:
		p.nameField(e, title)
	default:
		p.refused = true
	}
}

func (p *patch) nameField(config *ast.CompositeLit, title string) {
	if value := code.Field(config, "Name"); value != nil {
		p.name(value, title)
		return
	}
	field, _, _ := types.LookupFieldOrMethod(p.TypeOf(config), false, p.Types, "Name")
	p.refuseIf(field == nil || !code.IsBasic(field.Type(), types.IsString))
	if len(config.Elts) == 0 {
		p.insert(config.Lbrace+1, "Name: "+title+",")
		return
	}
	_, isKeyed := config.Elts[0].(*ast.KeyValueExpr)
	p.refuseIf(!isKeyed)
	if p.line(config.Elts[0].Pos()) == p.line(config.Lbrace) {
		p.insert(config.Lbrace+1, "Name: "+title+", ")
	} else {
		p.insert(p.lineEnd(config.Lbrace+1), "\nName: "+title+",")
	}
}
