package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A Launch is a go statement or a library call that runs a task on another
// goroutine: at once, in a pool, for each item of a batch, or on a clock.
type Launch struct {
	Node  ast.Node
	Func  *code.Func   // nil at package level
	Lib   *LibraryCall // nil for a go statement
	Tasks []*code.Func // the task's bodies, where this package has them
	// Repeated is set if several of its goroutines can be alive at once, within a limit or not.
	Repeated bool
	// Loop is the innermost loop of Func that starts it again while it runs, or nil.
	Loop ast.Stmt
	// Recovers is set if a panic in the task does not end the process.
	Recovers bool
}

func (b *builder) findLaunches() {
	for _, s := range b.Starts {
		if s.IsCall() || s.Lib != nil && s.Lib.Row.Role != catalog.Launch && s.Lib.Row.Role != catalog.Submit {
			continue
		}
		n, known := b.Int(s.limitSize())
		alone := s.Limit != nil && s.Limit.Kind == Flag || known && n == 1
		b.Launches = append(b.Launches, &Launch{
			Node: s.Node, Func: s.Func, Lib: s.Lib, Tasks: s.task.funcs, Loop: s.loop,
			Repeated: !alone && (s.loop != nil || s.Repeat.Frequency > Once),
			Recovers: len(s.Pools) == 0 && s.Lib != nil && s.Lib.Row.Is(catalog.Recovers) ||
				len(s.Pools) > 0 && !slices.ContainsFunc(s.Pools, func(p *Pool) bool { return !p.recovers }),
		})
	}
	for _, lib := range b.LibraryCalls {
		row := lib.Row
		if each := row.Role == catalog.Batch || row.Role == catalog.LaunchEach; each || row.Role == catalog.Timer || row.Is(catalog.Periodic) {
			b.Launches = append(b.Launches, &Launch{
				Node: lib.Call, Func: b.Enclosing(lib.Call), Lib: lib, Tasks: b.functions(lib.arg(row.Task)),
				Repeated: each && !row.Is(catalog.Spread), Recovers: row.Is(catalog.Recovers),
			})
		}
	}
}

func (s *Start) limitSize() ast.Expr {
	if s.Limit == nil {
		return nil
	}
	return s.Limit.Size
}
