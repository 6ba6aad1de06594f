package model

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// submit ties s to the pools that subject may be.
func (b *builder) submit(s *Start, subject code.Ref) {
	if s.Lib != nil && s.Lib.Row.Is(catalog.DefaultPool) {
		subject = code.Ref{Expr: s.Lib.Call}
	}
	s.Pools = b.poolsOf(subject)
	for _, pool := range s.Pools {
		pool.Submits = append(pool.Submits, s)
		pool.escapes = pool.escapes || pool.IsGroup() && b.isLentOut(subject)
	}
	if f := b.Enclosing(s.Node); f != nil && isParam(subject.Var) && b.zeroPoolRow(subject.Var.Type()) != nil {
		b.noteFeed(s, f, subject)
	}
}

// isLentOut reports whether a group is passed to code that is out of sight, and may give it a limit.
func (b *builder) isLentOut(group code.Ref) bool {
	for _, v := range b.Trace(group).Vars {
		for _, read := range b.Reads(v) {
			if address, ok := b.Parent(read).(*ast.UnaryExpr); ok && address.Op == token.AND {
				read = address
			}
			call, ok := b.Parent(read).(*ast.CallExpr)
			if !ok || call.Fun == read || b.keepsNothing(call) || len(b.functions(call.Fun)) > 0 {
				continue
			}
			if summary := b.imports.find(b.Callee(call)); summary == nil || len(summary.Feeds) == 0 {
				return true
			}
		}
	}
	return false
}

// noteFeed records, for importers, how often a function submits to a group that it is passed.
func (b *builder) noteFeed(s *Start, in *code.Func, group code.Ref) {
	home := in.Outermost()
	if home.Slot(group.Var) == code.NoSlot || slices.ContainsFunc(b.LibraryCalls, func(lib *LibraryCall) bool {
		return lib.Row.Role == catalog.SetLimit && lib.Subject.Var == group.Var
	}) {
		return
	}
	bare := &Start{Node: s.Node, Func: in, task: s.task, Repeat: s.Repeat}
	if b.judge(bare); bare.Verdict != Pooled {
		b.feeds[home] = append(b.feeds[home], Feed{home.Slot(group.Var), bare.Repeat, b.Where(s.Node)})
	}
}

// findFeeds treats a call that hands a group to another package's feeder as a submit.
func (b *builder) findFeeds() {
	b.eachImportedUse(func(f *FuncSummary) bool { return len(f.Feeds) > 0 }, func(summary *FuncSummary, invocations []invocation) {
		for _, inv := range invocations {
			for _, feed := range summary.Feeds {
				group := b.Arg(inv.call, feed.Slot)
				if !inv.direct || group.IsZero() {
					continue
				}
				s := &Start{Node: inv.call, Repeat: feed.Repeat, task: &task{ops: []op{{kind: opDone, flags: isDeferred, place: b.place(group), node: inv.call}}}}
				if s.Repeat.Frequency > Fixed {
					s.Repeat.Source += " at " + feed.Where
				}
				if b.submit(s, group); slices.ContainsFunc(s.Pools, (*Pool).isBoundless) {
					b.addStart(s)
					s.isFeed = true
				}
			}
		}
	})
}

// feedPools finds what drives each pool that has no bound.
func (b *builder) feedPools() {
	for _, s := range b.Starts {
		for _, pool := range s.Pools {
			if s.Verdict > Lone && pool.isBoundless() && (pool.Feeder == nil || s.Verdict > pool.Feeder.Verdict) {
				pool.Feeder = s
			}
		}
	}
	b.Starts = slices.DeleteFunc(b.Starts, func(s *Start) bool { return s.isFeed })
	slices.SortStableFunc(b.Pools, func(x, y *Pool) int { return b.compare(x.Node, y.Node) })
}
