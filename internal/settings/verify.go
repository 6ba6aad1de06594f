package settings

import (
	"fmt"
	"go/token"
	"go/types"
	"strconv"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/yamlfile"
)

// VerifyLibraries compares the user's rows with pkg and the packages that it
// imports, because a row that matches nothing would be a silent pass.
func (p *Policy) VerifyLibraries(pkg *types.Package) error {
	for i, row := range p.rows {
		for _, declaring := range append([]*types.Package{pkg}, pkg.Imports()...) {
			// Some hosts show only the exported names of an import.
			isVisible := declaring == pkg || token.IsExported(row.Name) && (row.Type == "" || token.IsExported(row.Type)) || isQualified(row, declaring)
			if declaring.Path() != row.Package || !isVisible {
				continue
			}
			if err := verify(row, declaring); err != nil {
				return p.doc.Place(yamlfile.At(err, "libraries", strconv.Itoa(i)))
			}
		}
	}
	return nil
}

// LibrariesMet returns the packages of the user's rows that pkg is or depends on.
func (p *Policy) LibrariesMet(pkg *types.Package) (met []string) {
	if len(p.rows) == 0 {
		return nil
	}
	seen := map[string]bool{}
	for queue := []*types.Package{pkg}; len(queue) > 0; queue = queue[1:] {
		if path := queue[0].Path(); !seen[path] {
			seen[path] = true
			queue = append(queue, queue[0].Imports()...)
		}
	}
	for _, row := range p.rows {
		if seen[row.Package] {
			met = append(met, row.Package)
		}
	}
	return met
}

// IdleLibraries describes each row whose package is not among those met.
func (p *Policy) IdleLibraries(met map[string]bool) (idle []error) {
	for i, row := range p.rows {
		if !met[row.Package] {
			err := fmt.Errorf("the row has no effect, as no checked package uses %q; it must be a full import path", row.Package)
			idle = append(idle, p.doc.Place(yamlfile.At(err, "libraries", strconv.Itoa(i))))
		}
	}
	return idle
}

// isQualified reports whether row spells a function as callers do, after the name of its package.
func isQualified(row catalog.Row, pkg *types.Package) bool {
	_, isFunc := pkg.Scope().Lookup(row.Name).(*types.Func)
	return row.Type == pkg.Name() && isFunc && token.IsExported(row.Name) && pkg.Scope().Lookup(row.Type) == nil
}

func verify(row catalog.Row, pkg *types.Package) error {
	fn, err := declaration(row, pkg)
	if err != nil {
		return yamlfile.At(err, "func")
	}
	params := fn.Signature().Params()
	if last := int(max(row.Task, row.Limit, row.Label)); last > params.Len() {
		return fmt.Errorf("%s has no argument %d", fn.FullName(), last)
	}
	isFunc := func(i int) bool {
		_, ok := params.At(i).Type().Underlying().(*types.Signature)
		return ok
	}
	for i := range params.Len() {
		if row.Task != 0 && isFunc(i) && !isFunc(int(row.Task)-1) {
			return fmt.Errorf("argument %d of %s is not a function; set \"task: %d\"", row.Task, fn.FullName(), i+1)
		}
	}
	return nil
}

func declaration(row catalog.Row, pkg *types.Package) (*types.Func, error) {
	if row.Type == "" {
		if fn, ok := pkg.Scope().Lookup(row.Name).(*types.Func); ok {
			return fn, nil
		}
		return nil, fmt.Errorf("%s has no function %s", pkg.Path(), row.Name)
	}
	if isQualified(row, pkg) {
		return nil, fmt.Errorf("write \"func: %s\", without the name of the package", row.Name)
	}
	receiver, ok := pkg.Scope().Lookup(row.Type).(*types.TypeName)
	if !ok {
		return nil, fmt.Errorf("%s has no type %s", pkg.Path(), row.Type)
	}
	member, _, _ := types.LookupFieldOrMethod(receiver.Type(), true, pkg, row.Name)
	method, ok := member.(*types.Func)
	if !ok {
		return nil, fmt.Errorf("%s.%s has no method %s", pkg.Path(), row.Type, row.Name)
	}
	if declaredOn, _ := catalog.Receiver(method); declaredOn != row.Type || method.Pkg() != pkg {
		return nil, fmt.Errorf("%s.%s is %s; name that method", row.Type, row.Name, method.FullName())
	}
	return method, nil
}
