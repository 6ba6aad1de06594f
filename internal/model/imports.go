package model

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// imports holds the summaries that count for a package.
type imports struct {
	self   *code.Package
	tables map[string]*Table // by import path, indirect ones too
	// Only the functions whose names the package mentions are indexed.
	funcs  []importedFunc
	byKey  map[FuncKey]*FuncSummary
	byName map[string][]importedFunc
}

type importedFunc struct {
	*FuncSummary
	home *types.Package // nil unless it is imported directly
}

func readImports(pass *analysis.Pass, options Options, self *code.Package, imported []*types.Package) *imports {
	in := &imports{self: self, tables: map[string]*Table{}, byKey: map[FuncKey]*FuncSummary{}, byName: map[string][]importedFunc{}}
	// Only the standard library has no module. It is known by the catalog alone, even to itself.
	own := moduleOf(pass)
	counts := func(t *Table) bool { return t.Module != "" && t.Module == own || options.Follows(t.Module) }
	var indirect []*Table
	for _, pkg := range imported {
		if summary := new(Summary); pass.ImportPackageFact(pkg, summary) && counts(summary.Own) {
			in.add(summary.Own, pkg)
			indirect = append(indirect, summary.Indirect...)
		}
	}
	for _, table := range indirect {
		if counts(table) {
			in.add(table, nil)
		}
	}
	return in
}

func moduleOf(pass *analysis.Pass) string {
	if pass.Module == nil || pass.Module.Path == "std" || pass.Module.Path == "cmd" {
		return ""
	}
	return pass.Module.Path
}

func (in *imports) add(table *Table, pkg *types.Package) {
	if in.tables[table.Path] != nil {
		return
	}
	in.tables[table.Path] = table
	for _, f := range table.Funcs {
		name := f.Keys[0].Name
		if !in.self.Mentions(name) {
			continue
		}
		in.funcs = append(in.funcs, importedFunc{f, pkg})
		in.byName[name] = append(in.byName[name], importedFunc{f, pkg})
		for _, key := range f.Keys {
			if in.byKey[key] == nil {
				in.byKey[key] = f
			}
		}
	}
}

// importedBy returns the packages that files import, by path. Unlike
// types.Package.Imports, it leaves out what only tests need.
func importedBy(p *code.Package) (imported []*types.Package) {
	for _, file := range p.Files {
		for _, spec := range file.Imports {
			if name := p.Info.PkgNameOf(spec); name != nil {
				imported = append(imported, name.Imported())
			}
		}
	}
	slices.SortFunc(imported, func(x, y *types.Package) int { return cmp.Compare(x.Path(), y.Path()) })
	return slices.Compact(imported)
}

func keyOf(fn *types.Func) FuncKey {
	receiver, _ := catalog.Receiver(fn)
	return FuncKey{code.PackagePath(fn), receiver, fn.Name()}
}

// find returns the summary of a function of another package, or nil.
func (in *imports) find(fn *types.Func) *FuncSummary {
	if fn == nil || fn.Pkg() == in.self.Types || in.byName[fn.Name()] == nil {
		return nil
	}
	return in.byKey[keyOf(fn)]
}

// isFirstParty reports whether pkg is this package, or one whose summary counts.
func (in *imports) isFirstParty(pkg *types.Package) bool {
	return pkg != nil && (pkg == in.self.Types || in.tables[pkg.Path()] != nil)
}

// methodsNamed returns the summarised methods of the exported types of direct imports.
func (in *imports) methodsNamed(name string) (methods []*types.Func) {
	for _, f := range in.byName[name] {
		if pkg, key := f.home, f.Keys[0]; pkg != nil && ast.IsExported(key.Type) {
			if owner := pkg.Scope().Lookup(key.Type); owner != nil {
				if method, _, _ := types.LookupFieldOrMethod(owner.Type(), true, pkg, name); method != nil {
					methods = append(methods, method.(*types.Func))
				}
			}
		}
	}
	return methods
}

// eachImportedUse calls visit with each summary that wanted picks, and the calls that run its function.
func (b *builder) eachImportedUse(wanted func(*FuncSummary) bool, visit func(*FuncSummary, []invocation)) {
	for _, f := range b.imports.funcs {
		summary := f.FuncSummary
		if !wanted(summary) {
			continue
		}
		p := b.newPursuit()
		p.named(summary.Keys[0].Name, func(fn *types.Func, at ast.Expr) bool {
			if b.Options.Catalog.Lookup(fn) != nil {
				return false
			}
			return b.imports.find(fn) == summary || code.IsAbstract(fn) && slices.ContainsFunc(b.implementations(fn), func(method *types.Func) bool {
				return b.imports.find(method) == summary && b.dispatches(fn, method, at)
			})
		})
		visit(summary, p.found)
	}
}

// importedStarts judges the calls of imported functions that leave goroutines running.
func (b *builder) importedStarts() (starts []*Start) {
	add := func(summary *FuncSummary, invocations []invocation) {
		for _, leak := range summary.Leaks {
			l := leak.restore()
			for _, inv := range invocations {
				if s := b.derive(l, inv, nil); s != nil {
					starts = append(starts, s)
				}
			}
		}
	}
	b.eachImportedUse(func(f *FuncSummary) bool { return len(f.Leaks) > 0 || f.Result != nil }, func(summary *FuncSummary, invocations []invocation) {
		add(summary, invocations)
		if summary.Result != nil {
			p := b.newPursuit()
			for _, inv := range invocations {
				p.result(inv.call, 0, 0)
			}
			add(summary.Result, p.found)
		}
	})
	return starts
}
