package model

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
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
		if pool.IsGroup() && !pool.escapes && (subject.Var == nil || subject.Var != pool.lastName) {
			pool.escapes, pool.lastName = b.isLentOut(subject), subject.Var
		}
	}
	if f := b.Enclosing(s.Node); f != nil && isParam(subject.Var) && b.zeroPoolRow(subject.Var.Type()) != nil {
		b.noteFeed(s, f, subject)
	}
}

// isLentOut reports whether a group reaches code that is out of sight, and may give it a limit.
func (b *builder) isLentOut(group code.Ref) bool {
	for _, v := range b.Trace(group).Vars {
		for _, read := range b.Reads(v) {
			if address, ok := b.Parent(read).(*ast.UnaryExpr); ok && address.Op == token.AND {
				read = address
			}
			switch parent := b.Parent(read).(type) {
			case *ast.CallExpr:
				if slot := slices.Index(parent.Args, read) + 1; slot > 0 && !b.isFollowed(parent, slot) {
					return true
				}
			case *ast.ReturnStmt:
				if _, all := b.Callers(b.Enclosing(parent)); !all && !code.IsLocal(v) {
					return true
				}
			}
		}
	}
	return false
}

// isFollowed reports whether it is known what call does with the group in slot.
func (b *builder) isFollowed(call *ast.CallExpr, slot int) bool {
	if f := cmp.Or(b.Declared(b.Callee(call)), b.FuncAt(b.Resolve(call.Fun))); f != nil {
		return !types.IsInterface(f.Param(slot).Type())
	}
	summary := b.imports.find(b.Callee(call))
	return b.keepsNothing(call) || summary != nil && len(summary.Feeds) > 0
}

// noteFeed records, for importers, how often a function submits to a group that it is passed.
func (b *builder) noteFeed(s *Start, in *code.Func, group code.Ref) {
	home := in.Outermost()
	if home.Slot(group.Var) == code.NoSlot || slices.ContainsFunc(b.Reads(group.Var), func(read ast.Expr) bool {
		return b.hasRole(b.methodCall(read), catalog.SetLimit)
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
