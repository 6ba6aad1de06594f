// Package load runs an analyzer over packages. It compiles no Go code: it asks
// the go command for metadata and type-checks source, with function bodies only
// in the packages that are analysed, and frees each package's syntax once done.
package load

import (
	"cmp"
	"errors"
	"go/token"
	"go/types"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"

	"github.com/poolvet/poolvet/internal/project"
)

// A Config says what to load and analyse.
type Config struct {
	Dir      string
	Patterns []string
	Tags     string
	Tests    bool // list test packages too

	// Analyzer runs on the named packages. What it requires also runs on the
	// packages that they follow, and may use package facts.
	Analyzer *analysis.Analyzer
	// Scope says how the module of an analysed package is treated.
	Scope func(project.Place) (Scope, error)
	// Progress, if set, is called at the start and as packages finish, one call at a time.
	Progress func(done, total int)
}

// A Scope says what is analysed along with a package.
type Scope struct {
	Tests bool
	// Follows reports whether the facts of a module that is not first-party are needed.
	Follows func(module string) bool
}

// A loader makes one attempt at a run.
type loader struct {
	Config
	toolchain toolchain
	fset      *token.FileSet
	facts     sync.Map // factKey to analysis.Fact

	runCgo   bool // translate cgo files, which needs a C compiler and takes seconds
	verbatim bool // parse dependencies as they are, not their outlines

	// What this attempt learnt that the next one needs.
	needsCgo, fakedCgo, dependencyFailed atomic.Bool
}

// A unit is a package that has to be type-checked.
type unit struct {
	*packages.Package
	place    project.Place
	named    bool
	analysed bool // has its function bodies checked

	outlines  [][]byte
	needs     map[string]*unit // by import path as written
	importers []*unit

	types  *types.Package // nil if it, or a package that it needs, failed
	result any
	err    error
}

// Run returns the analyzer's result for each named package. Its error lists the
// faults of all packages that do not load or type-check.
func Run[Result any](config Config) ([]Result, error) {
	tools, err := findToolchain(config)
	if err != nil {
		return nil, err
	}
	l := &loader{Config: config, toolchain: tools}
	for {
		units, err := l.attempt()
		if next := l.retry(err); next != nil {
			l = next
			continue
		}
		if err != nil {
			return nil, tools.explain(err)
		}
		var results []Result
		for _, u := range units {
			if u.named {
				results = append(results, u.result.(Result))
			}
		}
		return results, nil
	}
}

// retry returns a more exact loader if a shortcut of this one may have caused
// err, or would misplace it.
func (l *loader) retry(err error) *loader {
	next := &loader{
		Config: l.Config, toolchain: l.toolchain,
		runCgo:   l.runCgo || l.needsCgo.Load() || l.fakedCgo.Load(),
		verbatim: l.verbatim || l.dependencyFailed.Load(),
	}
	if err == nil || next.runCgo == l.runCgo && next.verbatim == l.verbatim {
		return nil
	}
	return next
}

func (l *loader) attempt() ([]*unit, error) {
	l.fset = token.NewFileSet()
	roots, err := l.list()
	if err != nil {
		return nil, err
	}
	units, err := l.plan(roots)
	if err != nil {
		return nil, err
	}
	l.schedule(units)
	var faults []error
	seen := map[string]bool{} // a package and its test variant fail alike
	for _, u := range units {
		if u.err != nil && !seen[u.err.Error()] {
			seen[u.err.Error()] = true
			faults = append(faults, u.err)
		}
	}
	return units, errors.Join(faults...)
}

// mapParallel converts each item. Its error is that of the first item that failed.
func mapParallel[In, Out any](items []In, convert func(In) (Out, error)) ([]Out, error) {
	converted, faults := make([]Out, len(items)), make([]error, len(items))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, item := range items {
		group.Go(func() error {
			converted[i], faults[i] = convert(item)
			return nil
		})
	}
	_ = group.Wait() // the faults are kept in order instead
	return converted, cmp.Or(faults...)
}
