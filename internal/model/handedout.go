package model

import (
	"cmp"
	"go/types"
	"maps"
	"slices"
)

// handedOut returns the tables of the packages whose types the API of this one
// mentions, and of those that they hand out in turn.
func (b *builder) handedOut() []*Table {
	tables := map[string]*Table{}
	seen := map[*types.TypeName]bool{}
	var visit func(types.Type)
	visit = func(t types.Type) {
		switch t := types.Unalias(t).(type) {
		case *types.Named:
			if name := t.Obj(); name.Pkg() == b.Types && !seen[name] {
				seen[name] = true
				visitExported(t.Methods(), visit)
				visit(t.Underlying())
			} else if name.Pkg() != nil {
				b.imports.collect(name.Pkg().Path(), tables)
			}
			for argument := range t.TypeArgs().Types() {
				visit(argument)
			}
		case *types.Struct:
			visitExported(t.Fields(), visit)
		case *types.Interface:
			visitExported(t.Methods(), visit)
		case *types.Signature:
			for _, list := range []*types.Tuple{t.Results(), t.Params()} {
				for v := range list.Variables() {
					visit(v.Type())
				}
			}
		case interface{ Elem() types.Type }:
			visit(t.Elem())
		}
	}
	if len(b.imports.tables) > 0 {
		for obj := range b.Globals {
			if obj.Exported() {
				visit(obj.Type())
			}
		}
	}
	return slices.SortedFunc(maps.Values(tables), func(x, y *Table) int { return cmp.Compare(x.Path, y.Path) })
}

// collect adds the table at path, if it counts, and those that it hands out.
func (in *imports) collect(path string, tables map[string]*Table) {
	if table := in.tables[path]; table != nil && tables[path] == nil {
		tables[path] = table
		for _, next := range table.HandsOut {
			in.collect(next, tables)
		}
	}
}

func visitExported[T types.Object](objects func(func(T) bool), visit func(types.Type)) {
	for obj := range objects {
		if field, ok := types.Object(obj).(*types.Var); obj.Exported() || ok && field.Embedded() {
			visit(obj.Type())
		}
	}
}
