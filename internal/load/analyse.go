package load

import (
	"go/ast"
	"go/types"
	"os"
	"reflect"

	"golang.org/x/tools/go/analysis"
)

type factKey struct {
	pkg  *types.Package
	kind reflect.Type
}

// analyse runs the analyzer on u or, if u is not named, only what it requires.
// The checker package would do as much, but holds the syntax of every package
// until the last is done.
func (l *loader) analyse(u *unit, files []*ast.File, info *types.Info) error {
	module := moduleOf(u.Package)
	base := analysis.Pass{
		Fset: l.fset, Files: files, OtherFiles: u.OtherFiles, IgnoredFiles: u.IgnoredFiles,
		Pkg: u.types, TypesInfo: info, TypesSizes: l.sizes(),
		Module:   &analysis.Module{Path: module.Path, Version: module.Version, GoVersion: goVersion(u)},
		ResultOf: map[*analysis.Analyzer]any{},
		ReadFile: os.ReadFile,
		Report:   func(analysis.Diagnostic) {}, // the result says more
		ExportPackageFact: func(fact analysis.Fact) {
			l.facts.Store(factKey{u.types, reflect.TypeOf(fact)}, fact)
		},
		ImportPackageFact: func(pkg *types.Package, into analysis.Fact) bool {
			fact, ok := l.facts.Load(factKey{pkg, reflect.TypeOf(into)})
			if ok {
				reflect.ValueOf(into).Elem().Set(reflect.ValueOf(fact).Elem())
			}
			return ok
		},
	}
	run := func(analyzer *analysis.Analyzer) (err error) {
		pass := base
		pass.Analyzer = analyzer
		base.ResultOf[analyzer], err = analyzer.Run(&pass)
		return err
	}
	for _, required := range l.Analyzer.Requires {
		if err := run(required); err != nil {
			return err
		}
	}
	if !u.named {
		return nil
	}
	err := run(l.Analyzer)
	u.result = base.ResultOf[l.Analyzer]
	return err
}
