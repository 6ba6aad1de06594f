package settings

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/spell"
	"github.com/poolvet/poolvet/internal/yamlfile"
)

// A Library says what one of the user's functions or methods does. Arguments count from 1.
type Library struct {
	Package string `yaml:"package"`
	Func    string `yaml:"func"` // Name, Type.Name or (*Type).Name
	Role    string `yaml:"role"`

	Task  int    `yaml:"task"`  // the argument that is run
	Limit int    `yaml:"limit"` // the argument that is the number of workers or tokens
	Name  int    `yaml:"name"`  // the argument that names the pool or goroutine
	Event string `yaml:"event"` // what a callback runs for

	Traits List `yaml:"traits"`
}

// A role is a catalog role, with the keys and traits that mean something for it.
type role struct {
	catalog.Role
	keys   []string
	traits map[string]catalog.Trait
}

var roles = map[string]role{
	"launcher": {catalog.Launch, []string{"task", "name"}, map[string]catalog.Trait{"approved": catalog.Approved, "recovers": catalog.Recovers}},
	"pool": {catalog.NewPool, []string{"limit", "name"}, map[string]catalog.Trait{
		"needs-stop": catalog.NeedsStop, "recovers": catalog.Recovers, "unbounded-queue": catalog.EndlessQueue,
	}},
	"submit":   {catalog.Submit, []string{"task"}, map[string]catalog.Trait{"blocks": catalog.Blocks, "refuses": catalog.Refuses}},
	"wait":     {Role: catalog.Wait},
	"stop":     {catalog.Stop, nil, map[string]catalog.Trait{"waits": catalog.Waits}},
	"limiter":  {catalog.NewLimiter, []string{"limit"}, nil},
	"acquire":  {catalog.Acquire, nil, map[string]catalog.Trait{"refuses": catalog.Refuses}},
	"release":  {Role: catalog.Release},
	"callback": {catalog.Callback, []string{"task", "event"}, map[string]catalog.Trait{"concurrent": catalog.Concurrent}},
	"inert":    {Role: catalog.Inert},
}

func (l Library) row() (row catalog.Row, err error) {
	if l.Package == "" || l.Func == "" || l.Role == "" {
		return row, errors.New("a row needs a package, a func and a role")
	}
	if err := module.CheckImportPath(l.Package); err != nil {
		return row, yamlfile.At(err, "package")
	}
	roleName, err := spell.Choose("role", l.Role, slices.Sorted(maps.Keys(roles)))
	if err != nil {
		return row, yamlfile.At(err, "role")
	}
	role := roles[roleName]
	if err := l.checkKeys(roleName); err != nil {
		return row, err
	}
	row = catalog.Row{
		Package: l.Package, Role: role.Role,
		Task: catalog.Arg(l.Task), Limit: catalog.Arg(l.Limit), Label: catalog.Arg(l.Name),
	}
	if row.Type, row.Name, err = splitFunc(l.Func); err != nil {
		return row, yamlfile.At(err, "func")
	}
	if slices.Contains(role.keys, "task") {
		row.Task = cmp.Or(row.Task, 1)
	}
	if role.Role == catalog.Callback {
		row.Repeat, row.Event = catalog.EachEvent, cmp.Or(strings.Join(strings.Fields(l.Event), " "), "event")
	}
	traits, err := each(l.Traits, func(name string) (catalog.Trait, error) {
		if role.traits == nil {
			return 0, fmt.Errorf("the role %s has no traits", roleName)
		}
		name, err := spell.Choose(roleName+" trait", name, slices.Sorted(maps.Keys(role.traits)))
		return role.traits[name], err
	})
	for _, trait := range traits {
		row.Traits |= trait
	}
	return row, yamlfile.At(err, "traits")
}

func (l Library) checkKeys(roleName string) error {
	values := map[string]int{"task": l.Task, "limit": l.Limit, "name": l.Name, "event": len(l.Event)}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		switch {
		case values[key] < 0:
			return yamlfile.At(fmt.Errorf("%s is the position of an argument, from 1", key), key)
		case values[key] > 0 && !slices.Contains(roles[roleName].keys, key):
			return yamlfile.At(fmt.Errorf("the role %s takes no %s", roleName, key), key)
		}
	}
	return nil
}

func splitFunc(text string) (typeName, name string, err error) {
	name = strings.TrimSuffix(strings.TrimSpace(text), "()")
	receiver, method, isMethod := strings.Cut(name, ".")
	if isMethod {
		typeName, _, _ = strings.Cut(strings.Trim(receiver, "(*)"), "[")
		name = method
	}
	if !token.IsIdentifier(name) || isMethod && !token.IsIdentifier(typeName) {
		return "", "", fmt.Errorf("%q is neither Func nor Type.Method", text)
	}
	return typeName, name, nil
}
