package model

import (
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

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
	if f.Sends {
		return true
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
