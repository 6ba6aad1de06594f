package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// holdsSubmitsBack reports whether depth, the length of a pool's queue, is
// compared with a bound to more effect than a log line.
func (b *builder) holdsSubmitsBack(depth ast.Expr) bool {
	if v := b.Holder(depth, 0); code.IsLocal(v) {
		return len(b.Writes(v)) == 1 && slices.ContainsFunc(b.Reads(v), b.decidesSubmit)
	}
	return b.decidesSubmit(depth)
}

func (b *builder) decidesSubmit(depth ast.Expr) bool {
	compared := false
	for parent := range b.Ancestors(depth) {
		switch p := parent.(type) {
		case *ast.BinaryExpr:
			compared = compared || isComparison(p)
		case *ast.IfStmt:
			submits := false
			code.InspectOwn(p, func(n ast.Node) { submits = submits || b.hasRole(n, catalog.Submit) })
			return compared && (submits || b.givesUp(p.Body) || b.holdsBack(p.Body))
		case ast.Stmt:
			return compared
		}
	}
	return false
}

// HoldsOnlyWhatWaits reports whether the queue of p, though it has no bound, holds no
// more than its submitters do: each waits for its task, or for one batch that is in memory.
func (m *Model) HoldsOnlyWhatWaits(p *Pool) bool {
	private := code.IsLocal(p.holder) && m.Code.FateOf(p.holder, nil) == code.Dropped
	return len(p.Submits) > 0 && !slices.ContainsFunc(p.Submits, func(s *Start) bool {
		return !m.isAwaitedAtOnce(s) && (s.Outlives && (!private || s.Func != p.Func) || s.Repeat.Frequency == PerEvent)
	})
}

func (m *Model) isAwaitedAtOnce(s *Start) bool {
	if s.Lib == nil {
		return false
	}
	task, next := m.Code.Holder(s.Lib.Call, 0), m.Code.Following(s.Lib.Call)
	awaited := s.Lib.Row.Is(catalog.Synchronous)
	if task != nil && len(next) > 0 {
		code.InspectOwn(next[0], func(n ast.Node) {
			wait := m.LibraryCall(n)
			awaited = awaited || wait != nil && wait.Row.Role == catalog.Await && wait.Subject.Var == task && len(wait.Call.Args) == 0
		})
	}
	return awaited
}
