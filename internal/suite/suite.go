// Package suite joins the model, the rules and the filters into the one
// analyzer that every host runs.
package suite

import (
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/project"
	"github.com/poolvet/poolvet/internal/settings"
)

// A Host holds the few things in which the command, go vet and golangci-lint differ.
type Host struct {
	Settings *settings.Source
	// Summarizes reports whether importers may need the package's summary.
	// Other packages are modelled only if they are checked.
	Summarizes func(project.Place) bool
	// AppliesNolint leaves //nolint comments to the host.
	AppliesNolint bool
	// TakesInventory adds each package's starts, pools and queues to its result.
	TakesInventory bool
	// Abort, if set, is told of an error before the analyzer returns it.
	Abort func(error)
}

// A firstParty fact lists the first-party modules of a package and of all that it
// imports, sorted. Under go vet only a package itself can tell if it is in one.
type firstParty struct{ Modules []string }

func (*firstParty) AFact() {}

// A subject is a package that is ready to be checked.
type subject struct {
	place  project.Place
	policy *settings.Policy
	model  func() *model.Model
}

// Analyzer returns the suite. Its result is a *Result, and its diagnostics are
// the findings that fail the run, because go vet and golangci-lint have no levels.
func (h Host) Analyzer() *analysis.Analyzer {
	modeller := &analysis.Analyzer{
		Name:       model.Analyzer.Name,
		Doc:        model.Analyzer.Doc,
		FactTypes:  append(slices.Clone(model.Analyzer.FactTypes), new(firstParty)),
		ResultType: reflect.TypeFor[*subject](),
		Run:        guarded(h, h.prepare),
	}
	return &analysis.Analyzer{
		Name:       "poolvet",
		Doc:        "checks that load cannot make a program start goroutines, or queue work, without limit",
		URL:        Home,
		Requires:   []*analysis.Analyzer{modeller},
		ResultType: reflect.TypeFor[*Result](),
		Run: guarded(h, func(pass *analysis.Pass) (*Result, error) {
			return h.check(pass, pass.ResultOf[modeller].(*subject))
		}),
	}
}

// Home is the project's address.
const Home = "https://github.com/poolvet/poolvet"

// guarded turns a panic into an error that names the package.
func guarded[Result any](h Host, run func(*analysis.Pass) (Result, error)) func(*analysis.Pass) (any, error) {
	return func(pass *analysis.Pass) (result any, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("internal error in package %s: %v\n%s", pass.Pkg.Path(), cause, debug.Stack())
			}
			if err != nil && h.Abort != nil {
				h.Abort(err)
			}
		}()
		return run(pass)
	}
}

func (h Host) prepare(pass *analysis.Pass) (*subject, error) {
	place := locate(pass)
	policy, err := h.Settings.For(place.Root)
	if err != nil {
		return nil, err
	}
	options := policy.Options
	options.HasPoolkit = sync.OnceValue(func() bool { return place.Main && project.CanImport(place.Root, catalog.PoolkitPath) })
	own := firstPartyModules(pass, place)
	options.Follows = func(module string) bool { return slices.Contains(own, module) || policy.Options.Follows(module) }

	modelPass := *pass
	s := &subject{place, policy, sync.OnceValue(func() *model.Model { return model.Build(&modelPass, options) })}
	if !h.Summarizes(place) {
		modelPass.ExportPackageFact = func(analysis.Fact) {} // by then, this pass is over
		return s, nil
	}
	if len(own) > 0 {
		pass.ExportPackageFact(&firstParty{own})
	}
	s.model()
	return s, nil
}

func firstPartyModules(pass *analysis.Pass, place project.Place) (modules []string) {
	if place.FirstParty && place.Module != "" {
		modules = append(modules, place.Module)
	}
	for _, imported := range pass.Pkg.Imports() {
		if fact := new(firstParty); pass.ImportPackageFact(imported, fact) {
			modules = append(modules, fact.Modules...)
		}
	}
	slices.Sort(modules)
	return slices.Compact(modules)
}
