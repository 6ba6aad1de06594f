package load

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/poolvet/poolvet/internal/project"
)

// A planner collects the units of a run.
type planner struct {
	*loader
	units  []*unit
	byMeta map[*packages.Package]*unit
}

// plan returns the packages to analyse, and those whose declarations they
// need. A package that dependencies use only inside their functions is left out.
func (l *loader) plan(roots []*packages.Package) ([]*unit, error) {
	p := &planner{loader: l, byMeta: map[*packages.Package]*unit{}}
	if err := p.name(roots); err != nil {
		return nil, err
	}
	for done := 0; done < len(p.units); {
		wave := p.units[done:]
		done = len(p.units)
		imports, err := mapParallel(wave, l.neededImports)
		if err != nil {
			return nil, err
		}
		for i, u := range wave {
			for _, path := range imports[i] {
				needed := p.unit(u.Imports[path])
				u.needs[path] = needed
				needed.importers = append(needed.importers, u)
			}
		}
	}
	return p.units, nil
}

func (p *planner) unit(meta *packages.Package) *unit {
	if p.byMeta[meta] == nil {
		p.byMeta[meta] = &unit{Package: meta, needs: map[string]*unit{}}
		p.units = append(p.units, p.byMeta[meta])
	}
	return p.byMeta[meta]
}

// name marks the packages that are checked. Where tests count, a package's
// test variant stands in for it, so that no file is reported twice.
func (p *planner) name(roots []*packages.Package) error {
	isTested, hasVariant := map[string]bool{}, map[string]bool{}
	for _, root := range roots {
		isTested[root.ForTest] = true
		hasVariant[root.ForTest] = hasVariant[root.ForTest] || root.PkgPath == root.ForTest
	}
	for _, root := range roots {
		if tested, ok := strings.CutSuffix(root.ID, ".test"); ok && isTested[tested] || root.PkgPath == "unsafe" || len(root.GoFiles) == 0 {
			continue
		}
		scope, err := p.Scope(locate(root))
		if err != nil {
			return err
		}
		if isTest := root.ForTest != ""; isTest && !scope.Tests || !isTest && scope.Tests && hasVariant[root.PkgPath] {
			continue
		}
		p.unit(root).named = true
		if err := p.analyse(p.unit(root)); err != nil {
			return err
		}
	}
	return nil
}

// analyse marks u, and the packages whose facts it needs.
func (p *planner) analyse(u *unit) error {
	if u.analysed || u.PkgPath == "unsafe" {
		return nil
	}
	u.analysed = true
	place := p.place(u)
	scope, err := p.Scope(place)
	if err != nil {
		return err
	}
	for _, path := range slices.Sorted(maps.Keys(u.Imports)) {
		imported := p.unit(u.Imports[path])
		other := p.place(imported)
		if other.FirstParty || other.Module == place.Module && !other.Standard || scope.Follows(other.Module) {
			if err := p.analyse(imported); err != nil {
				return err
			}
		}
	}
	return nil
}

func (*planner) place(u *unit) project.Place {
	if u.place.Package == "" {
		u.place = locate(u.Package)
	}
	return u.place
}

func locate(meta *packages.Package) project.Place {
	module := moduleOf(meta)
	return project.Locate(meta.PkgPath, meta.Dir, module.Path, module.Version)
}

func moduleOf(meta *packages.Package) *packages.Module {
	return cmp.Or(meta.Module, new(packages.Module)) // the Go distribution has none
}

func (l *loader) sourceFiles(u *unit) []string {
	if l.runCgo {
		return u.CompiledGoFiles
	}
	return u.GoFiles
}
