package load

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// A sourceError holds a package's syntax or type errors.
type sourceError struct{ error }

var errNeedsCgo = errors.New("the package uses cgo")

// process type-checks u and, if it is analysed, runs the analyzer on it.
func (l *loader) process(u *unit) (err error) {
	if u.PkgPath == "unsafe" {
		u.types = types.Unsafe
		return nil
	}
	if l.needsCgo.Load() {
		return nil // this attempt is over
	}
	for _, needed := range u.needs {
		if needed.types == nil {
			return nil // its error says all there is to say
		}
	}
	files, err := l.parse(u)
	if err == nil && slices.ContainsFunc(files, importsC) {
		if u.analysed {
			l.needsCgo.Store(true)
			return errNeedsCgo
		}
		if u.Module != nil { // the standard library exports nothing that comes from C
			l.fakedCgo.Store(true)
		}
	}
	var info *types.Info
	if err == nil {
		u.types, info, err = l.typeCheck(u, files)
	}
	if err != nil {
		if !u.analysed {
			l.dependencyFailed.Store(true)
		}
		return sourceError{err}
	}
	if u.analysed {
		return l.analyse(u, files, info)
	}
	return nil
}

func importsC(file *ast.File) bool { return code.Imports(file, "C") }

func (l *loader) parse(u *unit) (files []*ast.File, err error) {
	names := l.sourceFiles(u)
	if u.outlines == nil {
		return mapParallel(names, func(name string) (*ast.File, error) {
			return parser.ParseFile(l.fset, name, nil, parser.ParseComments|parser.SkipObjectResolution)
		})
	}
	for i, src := range u.outlines {
		file, err := parser.ParseFile(l.fset, names[i], src, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	u.outlines = nil
	return files, nil
}

func (l *loader) typeCheck(u *unit, files []*ast.File) (*types.Package, *types.Info, error) {
	var faults []error
	config := &types.Config{
		Importer:         u,
		Sizes:            l.sizes(),
		IgnoreFuncBodies: !u.analysed,
		FakeImportC:      true,
		Error:            func(err error) { faults = append(faults, err) },
	}
	var info *types.Info
	if u.analysed {
		config.GoVersion = goVersion(u)
		info = newInfo(files)
	}
	pkg, _ := config.Check(u.PkgPath, l.fset, files, info) // faults has every error
	if len(faults) > 0 {
		return nil, nil, joinFew(faults)
	}
	return pkg, info, nil
}

func (l *loader) sizes() types.Sizes { return types.SizesFor("gc", l.toolchain.GOARCH) }

func goVersion(u *unit) string {
	if u.Module == nil || u.Module.GoVersion == "" {
		return ""
	}
	return "go" + u.Module.GoVersion
}

// newInfo sizes the large maps by the source, to spare them most of their growth.
func newInfo(files []*ast.File) *types.Info {
	size := 0
	for _, file := range files {
		size += min(int(file.FileEnd-file.FileStart), 512<<10) // beyond that, a file is mostly data
	}
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/14),
		Defs:         make(map[*ast.Ident]types.Object, size/120),
		Uses:         make(map[*ast.Ident]types.Object, size/19),
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Implicits:    map[ast.Node]types.Object{},
		FileVersions: map[*ast.File]string{},
	}
}

// Import gives the type checker the packages that u imports. One that its
// declarations do not mention is left empty.
func (u *unit) Import(path string) (*types.Package, error) {
	if needed := u.needs[path]; needed != nil {
		return needed.types, nil
	}
	meta := u.Imports[path]
	if meta == nil {
		return nil, fmt.Errorf("go list did not find %s", path)
	}
	empty := types.NewPackage(meta.PkgPath, meta.Name)
	empty.MarkComplete()
	return empty, nil
}
