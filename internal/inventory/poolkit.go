package inventory

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
)

var presets = map[string]string{"CPUBound": "GOMAXPROCS + 1", "IOBound": "2 * GOMAXPROCS"}

// presetWorkers returns the number of workers if one of poolkit's ready configurations sets it, or else "".
func (l lister) presetWorkers(size model.Size) string {
	if call, ok := size.At.(*ast.CallExpr); ok && code.PackagePath(l.Code.Callee(call)) == catalog.PoolkitPath {
		return presets[code.CalledName(call)]
	}
	return ""
}

// capacity returns that of a library's queue. A poolkit scheduler has it in its configuration.
func (l lister) capacity(q *model.Queue) model.Size {
	size := q.Capacity
	if q.Lib.Row.Package == catalog.PoolkitPath {
		if config, ok := l.Code.Strip(q.Lib.Label()).(*ast.CompositeLit); ok {
			size.Expr = code.Field(config, "Capacity")
		}
	}
	return size
}

// batch words a call such as ForEach, which is a submit of each item to the pool that it is given.
func (l lister) batch(lib *model.LibraryCall) Item {
	submit := &model.Start{
		Node: lib.Call, Func: l.Code.Enclosing(lib.Call), Lib: lib,
		Limit: &model.Limit{Kind: model.InPool, Name: lib.Subject.String()},
	}
	origins := l.Code.Trace(lib.Subject).Origins
	for _, pool := range l.Pools {
		if slices.ContainsFunc(origins, func(origin code.Ref) bool { return origin.Expr == pool.Node }) {
			submit.Pools, submit.Limit.Size = append(submit.Pools, pool), pool.Workers.Expr
		}
	}
	item := Item{Kind: Start, Name: l.taskName(submit), Growth: Bounded, Sites: []token.Pos{lib.Call.Pos()}}
	l.limited(&item, submit)
	item.Reason += ", as a batch of " + lib.Name()
	return item
}
