package remedy

import (
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
)

// aliases stand in where a package's own name is taken. poolkit has none, as a new group has one range for it.
var aliases = map[string]string{"context": "stdcontext", "runtime/pprof": "runtimepprof"}

// qualifier returns the name of a package at a position, and imports it if it has none.
func (p *patch) qualifier(pkg string, at token.Pos) (name string) {
	defer func() { p.names = append(p.names, name) }()
	for _, spec := range p.file.Imports {
		if imported := p.Info.PkgNameOf(spec); imported != nil && imported.Imported().Path() == pkg && p.lookup(imported.Name(), at) == imported {
			return imported.Name()
		}
	}
	name, spec := path.Base(pkg), strconv.Quote(pkg)
	if p.lookup(name, at) != nil {
		name, spec = aliases[pkg], aliases[pkg]+" "+spec
		p.refuseIf(name == "" || p.lookup(name, at) != nil)
	}
	p.addImport(spec, isStandard(pkg))
	return name
}

func isStandard(pkg string) bool {
	first, _, _ := strings.Cut(strings.Trim(pkg, "\"`"), "/")
	return !strings.Contains(first, ".")
}

// addImport puts spec among its kind. Any subset of a file's fixes may be
// applied, and hosts merge equal edits only where no other lies between them. So
// each edit that must be made once has a range of its own, and the specs that
// share one form a run, which gofmt sorts and rids of repeats.
func (p *patch) addImport(spec string, standard bool) {
	var decl *ast.GenDecl
	if len(p.file.Imports) > 0 {
		decl = p.file.Decls[slices.IndexFunc(p.file.Decls, func(d ast.Decl) bool { return len(d.(*ast.GenDecl).Specs) > 0 })].(*ast.GenDecl)
	}
	switch {
	case decl == nil:
		p.addGroup(spec, standard)
	case !decl.Lparen.IsValid() && decl.Specs[0].Pos() > decl.Pos()+token.Pos(len("import")):
		p.wrapInGroup(decl, spec, standard)
	case decl.Lparen.IsValid() && p.line(decl.Lparen) < p.line(decl.Specs[0].Pos()) && p.line(decl.Specs[len(decl.Specs)-1].End()) < p.line(decl.Rparen):
		p.addToGroup(decl, spec, standard)
	default:
		p.addGroup(spec, standard)
	}
}

func importsStandard(spec ast.Spec) bool { return isStandard(spec.(*ast.ImportSpec).Path.Value) }

func (p *patch) addToGroup(decl *ast.GenDecl, spec string, standard bool) {
	if first := decl.Specs[0]; standard {
		p.insert(p.lineEnd(decl.Lparen+1), "\n"+spec)
		// A comment ends the run, and gofmt leaves a gap there only if it removes a repeat.
		if !importsStandard(first) || first.(*ast.ImportSpec).Doc != nil {
			p.insert(p.lineStart(decl.Lparen, 1), "\n")
		}
		return
	}
	last := decl.Specs[len(decl.Specs)-1]
	if importsStandard(last) {
		p.insert(p.lineEnd(last.End()), "\n")
	}
	p.insert(decl.Rparen, spec+"\n")
}

// wrapInGroup turns import "x" into a group.
func (p *patch) wrapInGroup(decl *ast.GenDecl, spec string, standard bool) {
	only, keywordEnd := decl.Specs[0], decl.Pos()+token.Pos(len("import"))
	p.overwrite(decl.Pos(), keywordEnd, "import (")
	if importsStandard(only) {
		p.insert(only.Pos(), "\n")
	} else {
		p.insert(only.Pos(), "\n\n")
	}
	p.fillGroup(keywordEnd, p.lineEnd(decl.End()), spec, standard, importsStandard(only))
}

// addGroup starts a group after the package clause.
func (p *patch) addGroup(spec string, standard bool) {
	last, text := ast.Node(p.file.Name), p.file.Name.Name
	if trailing := p.comments(last.End(), p.lineStart(last.End(), 1)); len(trailing) > 0 {
		last, text = trailing[len(trailing)-1], trailing[len(trailing)-1].Text
	}
	p.overwrite(last.Pos(), last.End(), text+"\n\nimport (")
	p.fillGroup(last.End(), last.End(), spec, standard, true)
}

// fillGroup adds spec to a new group that begins at top, and closes it after the line that ends at bottom.
func (p *patch) fillGroup(top, bottom token.Pos, spec string, standard, endsStandard bool) {
	next := p.lineStart(bottom, 1)
	p.refuseIf(slices.ContainsFunc(p.file.Decls, func(d ast.Decl) bool { return bottom <= d.Pos() && d.Pos() < next }))
	switch {
	case standard:
		p.insert(top, "\n"+spec)
	case endsStandard:
		p.overwrite(next-1, next, "\n\n"+spec+"\n")
	default:
		p.overwrite(next-1, next, "\n"+spec+"\n")
	}
	p.insert(next, ")\n")
}
