package catalog

import (
	"slices"
	"strings"
)

// Libraries is the built-in table.
var Libraries = slices.Concat([]Library{standard, poolkit}, pools, helpers, sources)

// calls maps names in one package to what they do. A key lists functions, and
// methods as Type.Name, with spaces between them.
type calls map[string]Row

func (c calls) in(paths ...string) (rows []Row) {
	for names, row := range c {
		for name := range strings.FieldsSeq(names) {
			row.Type, row.Name = "", name
			if receiver, method, ok := strings.Cut(name, "."); ok {
				row.Type, row.Name = receiver, method
			}
			for _, row.Package = range paths {
				rows = append(rows, row)
			}
		}
	}
	// A named receiver must come before "*", which sorts first.
	slices.SortFunc(rows, func(a, b Row) int {
		return strings.Compare(a.Package+" "+a.Name+" "+b.Type, b.Package+" "+b.Name+" "+a.Type)
	})
	return rows
}

func library(name, version string, rows ...[]Row) Library {
	return Library{Name: name, Version: version, Rows: slices.Concat(rows...)}
}

func (l Library) untested(reason string) Library {
	l.Untested = reason
	return l
}
