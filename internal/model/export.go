package model

import (
	"cmp"
	"go/types"
	"maps"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// summary describes the package to its importers.
func (b *builder) summary(module string) *Summary {
	table := &Table{Path: b.Types.Path(), Module: module}
	if b.Types.Name() == "main" {
		return &Summary{Own: table}
	}
	table.Capped, table.Interfaces = b.cappedFields(), b.exportedInterfaces()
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
	return &Summary{Own: table, Indirect: b.handedOut()}
}

func (b *builder) summarise(f *code.Func) *FuncSummary {
	summary := &FuncSummary{Feeds: b.feeds[f], Sizes: b.sizeSlots[f], Backlog: b.backlogs[f]}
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
	if f.Obj == nil || b.mayCoordinate(f) {
		effects := b.effects(callee{fn: f}, deepestState)
		if slices.ContainsFunc(effects, coordinates) {
			summary.Effects = summariseEffects(effects)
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

// coordinates reports whether e could be part of a limiter, a join or a backlog.
func coordinates(e effect) bool {
	return !e.isAny(opBlock, opDeadline, opStop, opLock, opUnlock, opCheck, opCompare) && !e.is(isGuessed)
}

// mayCoordinate spares most functions a reading: tokens, signals and queues are
// handled by short functions that have a channel, a lock or an atomic in reach.
func (b *builder) mayCoordinate(f *code.Func) bool {
	if f.Size() > largeCode {
		return false
	}
	if recv := f.Sig.Recv(); recv != nil {
		// A whole server has channels too, but lends them only through thin methods.
		whole, isStruct := code.Deref(recv.Type()).Underlying().(*types.Struct)
		return b.isCoordinator(recv.Type()) && (f.Size() <= thinCode || !isStruct || whole.NumFields() <= 2*smallStruct)
	}
	for param := range f.Sig.Params().Variables() {
		if code.IsChan(param.Type()) || code.IsNamed(param.Type(), "sync", "WaitGroup") {
			return true
		}
	}
	return hasWord(f.Obj.Name(), slices.Concat(takeWords, giveWords, []string{"label", "name", "named"})...) && f.Sig.Params().Len() <= 3 && !hasWord(f.Obj.Name(), "get", "add")
}

// isCoordinator reports whether t is a channel, or has a field that goroutines meet at.
func (b *builder) isCoordinator(t types.Type) bool {
	name := catalog.TypeName(t)
	is, ok := b.coordinators[name]
	if ok || name == nil {
		return is
	}
	is = code.IsChan(name.Type())
	if structure, ok := name.Type().Underlying().(*types.Struct); ok {
		locks, holds := false, false
		for field := range structure.Fields() {
			kind := catalog.TypeName(field.Type())
			locks = locks || code.IsNamed(field.Type(), "sync", "Mutex") || code.IsNamed(field.Type(), "sync", "RWMutex")
			_, isSlice := field.Type().Underlying().(*types.Slice)
			_, isMap := field.Type().Underlying().(*types.Map)
			holds = holds || isSlice || isMap || code.IsBasic(field.Type(), types.IsInteger|types.IsBoolean) || code.IsNamed(field.Type(), "container/list", "List") || kind != nil && kind.Pkg() == b.Types
			is = is || code.IsChan(field.Type()) || kind != nil && kind.Pkg() != nil && (kind.Pkg().Path() == "sync/atomic" || slices.Contains(coordinatorTypes, kind.Name()))
		}
		is = is || locks && holds && structure.NumFields() <= smallStruct
	}
	b.coordinators[name] = is
	return is
}

const smallStruct = 8

var coordinatorTypes = []string{"Cond", "WaitGroup", "Weighted", "Group", "Pool"}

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

// handedOut returns the tables of the packages whose types the API of this one mentions.
func (b *builder) handedOut() []*Table {
	tables := map[string]*Table{}
	seen := map[*types.TypeName]bool{}
	var visit func(types.Type)
	visit = func(t types.Type) {
		switch t := types.Unalias(t).(type) {
		case *types.Named:
			if name := t.Obj(); !seen[name] && b.imports.isFirstParty(name.Pkg()) {
				seen[name] = true
				if table := b.imports.tables[name.Pkg().Path()]; table != nil {
					tables[table.Path] = table
				}
				visitExported(t.Methods(), visit)
				visit(t.Underlying())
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

func visitExported[T types.Object](objects func(func(T) bool), visit func(types.Type)) {
	for obj := range objects {
		if field, ok := types.Object(obj).(*types.Var); obj.Exported() || ok && field.Embedded() {
			visit(obj.Type())
		}
	}
}
