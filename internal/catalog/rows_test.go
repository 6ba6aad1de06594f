package catalog_test

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/load"
	"github.com/poolvet/poolvet/internal/project"
	"github.com/poolvet/poolvet/internal/ruletest"
)

// TestRowsResolve compares each row with the version of its library that the fixtures require.
func TestRowsResolve(t *testing.T) {
	// The light module comes first, as the heavy one may have other versions of its libraries.
	loaded := map[string]dependency{}
	for _, module := range []string{"libraries", "heavy/libraries"} {
		addDependencies(t, ruletest.Module(t, module), loaded)
	}
	known := catalog.New()
	for _, library := range catalog.Libraries {
		if library.Untested != "" {
			continue
		}
		for i := range library.Rows {
			row := &library.Rows[i]
			t.Run(library.Name+"/"+row.Type+"."+row.Name, func(t *testing.T) {
				pkg := loaded[row.Package]
				require.NotNil(t, pkg.types, "no fixture imports %s", row.Package)
				if pkg.version != "" {
					assert.True(t, strings.HasSuffix(pkg.version, library.Version), "the fixtures have %s", pkg.version)
				}
				objects := slices.DeleteFunc(declared(pkg.types), func(obj types.Object) bool { return known.Lookup(obj) != row })
				require.NotEmpty(t, objects, "nothing in %s has this row", row.Package)
				for _, obj := range objects {
					checkRow(t, row, obj)
				}
			})
		}
	}
}

// A dependency is a package that the fixtures import, and the version of its module.
type dependency struct {
	types   *types.Package
	version string
}

// addDependencies adds all that the module in dir imports, however indirectly.
func addDependencies(t *testing.T, dir string, found map[string]dependency) {
	roots, err := load.Run[*types.Package](load.Config{
		Dir: dir, Patterns: []string{"./..."},
		Scope: func(project.Place) (load.Scope, error) {
			return load.Scope{Follows: func(string) bool { return false }}, nil
		},
		Analyzer: &analysis.Analyzer{
			Name: "types", Doc: "returns the package", ResultType: reflect.TypeFor[*types.Package](),
			Run: func(pass *analysis.Pass) (any, error) { return pass.Pkg, nil },
		},
	})
	require.NoError(t, err)
	listed, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedModule | packages.NeedImports | packages.NeedDeps}, "./...")
	require.NoError(t, err)
	versions := map[string]string{}
	for pkg := range packages.Postorder(listed) {
		if pkg.Module != nil && pkg.Module.Replace == nil {
			versions[pkg.PkgPath] = pkg.Module.Version
		}
	}
	for queue := roots; len(queue) > 0; queue = queue[1:] {
		if pkg := queue[0]; found[pkg.Path()].types == nil {
			found[pkg.Path()] = dependency{pkg, versions[pkg.Path()]}
			queue = append(queue, pkg.Imports()...)
		}
	}
}

// declared returns the exported functions and types of pkg, and the methods that users can call on those.
func declared(pkg *types.Package) (objects []types.Object) {
	for _, name := range slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !token.IsExported(name) }) {
		obj := pkg.Scope().Lookup(name)
		objects = append(objects, obj)
		if _, isType := obj.(*types.TypeName); isType {
			for _, t := range []types.Type{obj.Type(), types.NewPointer(obj.Type())} {
				for method := range types.NewMethodSet(t).Methods() {
					objects = append(objects, method.Obj())
				}
			}
		}
	}
	return objects
}

func checkRow(t *testing.T, row *catalog.Row, obj types.Object) {
	if row.Since != "" {
		assert.Equal(t, row.Zero, row.Meaning(0, obj.Pkg()), "%s is not declared", row.Since)
	}
	fn, isFunc := obj.(*types.Func)
	require.Equal(t, row.Role != catalog.Handler && row.Role != catalog.Registrar && !row.Is(catalog.ZeroValue), isFunc, "is a function")
	if !isFunc {
		return
	}
	sig := fn.Signature()
	check := func(what string, arg catalog.Arg, fits ...func(types.Type) bool) {
		if arg == 0 || !assert.LessOrEqual(t, int(arg), sig.Params().Len(), "%s of %s", what, fn) {
			return
		}
		param := sig.Params().At(int(arg) - 1).Type()
		assert.True(t, slices.ContainsFunc(fits, func(fit func(types.Type) bool) bool {
			list, isList := param.(*types.Slice)
			return fit(param) || isList && (sig.Variadic() || row.Items == arg) && fit(list.Elem())
		}), "%s of %s is a %s", what, fn, param)
	}
	check("Task", row.Task, is[*types.Signature], isJob)
	check("Subject", row.Subject, is[*types.Pointer], is[*types.Interface])
	check("Items", row.Items, is[*types.Slice], is[*types.Map], is[*types.Signature], basic(types.IsInteger), isTypeParam)
	check("Label", row.Label, basic(types.IsString), hasField("Name"))
	check("Capacity", row.Capacity, basic(types.IsInteger))
	check("Pools", row.Pools, basic(types.IsInteger))
	switch {
	case row.Is(catalog.NonBlocking):
		check("Limit", row.Limit, basic(types.IsInteger|types.IsBoolean))
	case row.LimitField == "":
		check("Limit", row.Limit, basic(types.IsInteger))
	case row.Limit != 0:
		check("Limit", row.Limit, hasField(row.LimitField))
	default:
		assert.True(t, hasField(row.LimitField)(sig.Recv().Type()), "%s has no %s", sig.Recv(), row.LimitField)
	}
	for field := range strings.FieldsSeq(row.RefusalFields) {
		assert.True(t, hasField(field)(sig.Results().At(0).Type()), "what %s makes has no %s", fn, field)
	}
	if row.Is(catalog.Refuses) {
		assert.Positive(t, sig.Results().Len(), "%s has no result to refuse by", fn)
	}
}

func is[Kind types.Type](t types.Type) bool {
	_, ok := t.Underlying().(Kind)
	return ok
}

func isTypeParam(t types.Type) bool {
	_, ok := t.(*types.TypeParam)
	return ok
}

// isJob accepts an interface with a Run method, or one that takes any function.
func isJob(t types.Type) bool {
	job, ok := t.Underlying().(*types.Interface)
	return ok && !isTypeParam(t) && (job.Empty() || job.Method(0).Name() == "Run")
}

func basic(info types.BasicInfo) func(types.Type) bool {
	return func(t types.Type) bool {
		b, ok := t.Underlying().(*types.Basic)
		return ok && b.Info()&info != 0
	}
}

func hasField(name string) func(types.Type) bool {
	return func(t types.Type) bool {
		field, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		_, ok := field.(*types.Var)
		return ok
	}
}

// TestMeaningBeforeMethod covers conc v0.1.0, which no fixture imports.
func TestMeaningBeforeMethod(t *testing.T) {
	pkg := types.NewPackage("github.com/sourcegraph/conc/pool", "pool")
	name := types.NewTypeName(token.NoPos, pkg, "ContextPool", nil)
	pool := types.NewNamed(name, types.NewStruct(nil, nil), nil)
	pkg.Scope().Insert(name)
	row := catalog.New().Lookup(name)
	assert.Equal(t, catalog.Bounded, row.Meaning(0, pkg))

	receiver := types.NewParam(token.NoPos, pkg, "p", types.NewPointer(pool))
	pool.AddMethod(types.NewFunc(token.NoPos, pkg, "WithCancelOnError", types.NewSignatureType(receiver, nil, nil, nil, nil, false)))
	assert.Equal(t, catalog.Unlimited, row.Meaning(0, pkg))
}
