package model

import (
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// summary describes the package to its importers.
func (b *builder) summary(module string) *Summary {
	table := &Table{Path: b.Types.Path(), Module: module}
	if b.Types.Name() == "main" {
		return &Summary{Own: table}
	}
	table.Capped, table.Interfaces, table.OptionalLimits = b.cappedFields(), b.exportedInterfaces(), b.optionalLimits
	table.Driven = b.drivenMethods(table.Interfaces)
	for _, f := range b.Funcs {
		if f.Obj == nil || !f.Obj.Exported() || b.Options.Catalog.Lookup(f.Obj) != nil {
			continue
		}
		summary := b.summarise(f)
		if f.Sig.Results().Len() > 0 {
			b.summariseResult(f, summary)
		}
		if !summary.isEmpty() {
			summary.Keys = append([]FuncKey{keyOf(f.Obj)}, b.implemented(f.Obj, table)...)
			table.Funcs = append(table.Funcs, summary)
		}
	}
	indirect := b.handedOut()
	for _, other := range indirect {
		table.HandsOut = append(table.HandsOut, other.Path)
	}
	return &Summary{Own: table, Indirect: indirect}
}

func (b *builder) summarise(f *code.Func) *FuncSummary {
	summary := &FuncSummary{Feeds: b.feeds[f], Sizes: b.sizeSlots[f], Backlog: b.backlogs[f], Enqueues: b.enqueuers[f]}
	for _, l := range b.leaks[f] {
		if !l.from.IsBlamedOnPool() {
			summary.Leaks = append(summary.Leaks, l.summarise())
		}
	}
	uses := make([]Use, f.Sig.Params().Len())
	for i := range uses {
		if isCallback(f.Sig.Params().At(i).Type()) {
			if uses[i] = b.paramUse(callee{fn: f}, i+1); uses[i].Called {
				summary.Uses = uses
			}
		}
	}
	summary.Effects = summariseEffects(b.guardEffects(f))
	if f.Obj == nil || b.mayCoordinate(f) {
		effects := b.effects(callee{fn: f}, deepestState)
		if slices.ContainsFunc(effects, coordinates) {
			summary.Effects = append(summary.Effects, summariseEffects(effects)...)
		}
	}
	return summary
}

func isCallback(t types.Type) bool {
	switch collection := t.Underlying().(type) {
	case *types.Slice:
		t = collection.Elem()
	case *types.Map:
		t = collection.Elem()
	}
	return code.IsFunc(t)
}

// summariseResult describes a function, a listener or a pool that f returns.
func (b *builder) summariseResult(f *code.Func, summary *FuncSummary) {
	summary.Pool = b.returnsPool[f]
	for i := range f.Sig.Results().Len() {
		switch t := f.Sig.Results().At(i).Type(); {
		case code.IsFunc(t) && summary.Result == nil:
			for _, returned := range b.Returned(f, i) {
				if funcs := b.functions(returned.Expr); len(funcs) == 1 && summary.Result == nil {
					if result := b.summarise(funcs[0]); !result.isEmpty() {
						summary.Result = result
					}
				}
			}
		case i == 0 && hasWord(f.Obj.Name(), "listen", "listener", "limit", "wrap", "new") || code.IsNamed(t, "net", "Listener"):
			summary.LimitsConnections = summary.LimitsConnections || b.Method(t, "Accept") != nil && slices.ContainsFunc(b.Returned(f, i), b.limitsConnections)
		}
	}
}

// implemented returns the methods of the project's interfaces that method may be behind.
func (b *builder) implemented(method *types.Func, own *Table) (keys []FuncKey) {
	if method.Signature().Recv() == nil {
		return nil
	}
	if b.interfaces == nil {
		b.interfaces = map[string][]*types.Func{}
		b.indexInterfaces(b.Types, own)
		for _, pkg := range b.imported {
			if table := b.imports.tables[pkg.Path()]; table != nil {
				b.indexInterfaces(pkg, table)
			}
		}
	}
	for _, abstract := range b.interfaces[method.Name()] {
		if implements(method, abstract) && len(b.implementations(abstract)) <= mostCallees {
			keys = append(keys, keyOf(abstract))
		}
	}
	return keys
}

func (b *builder) exportedInterfaces() (names []string) {
	for obj := range b.Globals {
		if _, isType := obj.(*types.TypeName); isType && obj.Exported() && types.IsInterface(obj.Type()) {
			names = append(names, obj.Name())
		}
	}
	return names
}

func (b *builder) indexInterfaces(pkg *types.Package, table *Table) {
	for _, name := range table.Interfaces {
		// Export data may leave out what this package does not need.
		if declared := pkg.Scope().Lookup(name); declared != nil {
			for method := range declared.Type().Underlying().(*types.Interface).ExplicitMethods() {
				if b.methodsNamed(method.Name()) != nil {
					b.interfaces[method.Name()] = append(b.interfaces[method.Name()], method)
				}
			}
		}
	}
}
