package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// derive judges inv as a start of the goroutine that l describes. leaker is nil for a summary.
func (b *builder) derive(l *leak, inv invocation, leaker *code.Func) *Start {
	s := &Start{Node: inv.call, Func: b.Enclosing(inv.call), leak: l, Flaw: l.flaw, passed: !inv.direct && inv.use.Repeat.Frequency == Once}
	if s.Func == nil || l.from != nil && l.from.passes(s.Func) {
		return nil
	}
	if s.hasKeeper = l.keeper != nil || inv.use.OnlyOnce; s.hasKeeper && !b.bindKeeper(s, inv) {
		return nil
	}
	if inv.use.Launched {
		if stmt, ok := b.Parent(inv.call).(*ast.GoStmt); ok {
			s.Node = stmt
		}
		// The goroutine that runs the function answers for it, unless that one is held.
		outer := b.starts[s.Node]
		if s.relayed = true; outer == nil || outer.Verdict > Lone || outer.Outlives && outer.Verdict == Lone || l.isTied() {
			return nil
		}
	}
	if b.isOutOfReach(s, inv) {
		if l.trail.length > 1 || s.hasKeeper {
			return nil
		} else if !slices.ContainsFunc(l.effects, givesBack) {
			// All that is left to tell is that this caller holds no token for it.
			s.task, s.Verdict = &task{}, Lone
			return s
		}
	}
	b.bindLeak(s, inv)
	s.site = s
	if l.from != nil {
		s.Pools = l.from.Pools
		if leaker.Parent != nil && leaker.Outermost() == s.Func.Outermost() || !inv.direct && inv.use.Repeat.Frequency > Fixed {
			s.site = l.from.site
		}
	}
	if r := inv.use.Repeat; r.Frequency == Fixed || r.Frequency > Fixed && !l.isTied() && l.doubt+inv.use.Doubt <= tolerance(s, r) && (r.Frequency == PerEvent || l.isDirect()) {
		if s.Repeat = r; l.flaw.Kind == PerKey {
			s.Repeat.Frequency = min(r.Frequency, PerElement)
		}
		s.Repeat.Presumed = r.Presumed || b.isRare(s) || l.trail.length > 1 && isCalleesDetail(s, r, l.doubt+inv.use.Doubt)
	}
	b.judge(s)
	b.checkWorkers(s)
	if s.Verdict == FanOut && l.many.Frequency == PerElement {
		s.site = nil
	}
	if !s.isHeldByKeeper() {
		b.calls = append(b.calls, s)
	}
	return s
}

// isOutOfReach reports whether s is too doubtful to be reported, here or at any caller, and is in no loop of workers.
func (b *builder) isOutOfReach(s *Start, inv invocation) bool {
	return inv.use.Repeat.Frequency == Once && b.LoopAround(s.Node) == nil && b.doubtOf(s, s.Func.Node) > mostDoubt
}

// givesBack reports whether e could return a token.
func givesBack(e effect) bool {
	return e.isAny(opSend, opRecv, opRelease, opInvoke) && !e.is(isPaired|isSelected|isLooped)
}

// passes reports whether the goroutine of s has lately come through f, which then calls itself.
func (s *Start) passes(f *code.Func) bool {
	for range 2 * longestCycle {
		if s.Func == f {
			return true
		}
		if s.leak == nil || s.leak.from == nil {
			break
		}
		s = s.leak.from
	}
	return false
}

// bindLeak gives s the task of its leak, in the terms of the caller.
func (b *builder) bindLeak(s *Start, inv invocation) {
	l, call, c := s.leak, inv.call, callee{receiver: inv.receiver}
	if !inv.direct {
		call = nil
	}
	s.task = &task{lasting: l.lasting, endless: l.endless, owners: slices.Clone(l.captured)}
	for _, e := range l.effects {
		b.absorb(s.task, b.bind(e, c, call))
	}
	if l.named {
		s.task.ops = append(s.task.ops, op{kind: opLabel, node: s.Node})
	}
	for _, slot := range l.slots {
		if slot == code.ResultSlot && call != nil {
			b.ownByResult(s, call)
		} else if arg := b.argument(c, call, slot); arg.Expr != nil {
			if owner := b.base(arg.Expr, s.Node); owner != nil {
				s.task.owners = append(s.task.owners, owner)
			} else if !code.IsContext(b.TypeOf(arg.Expr)) {
				s.valueFates = append(s.valueFates, code.Kept)
			}
		}
	}
}

// ownByResult makes what call returns an owner of the goroutine of s.
func (b *builder) ownByResult(s *Start, call *ast.CallExpr) {
	results, several := b.TypeOf(call).(*types.Tuple)
	if !several {
		results = types.NewTuple(types.NewVar(0, nil, "", b.TypeOf(call)))
	}
	held := false
	for i := range results.Len() {
		if v := b.Holder(call, i); code.IsLocal(v) && !code.IsError(v.Type()) && canBeEnded(v.Type()) && b.DeclaredIn(v, b.Enclosing(call).Node) {
			s.task.owners, held = append(s.task.owners, v), true
			if s.result == nil {
				s.result = v
			}
		} else if v != nil && !code.IsLocal(v) {
			s.valueFates = append(s.valueFates, code.Kept)
		}
	}
	if !held {
		s.valueFates = append(s.valueFates, b.FateOfValue(call, b.keepsNothing))
	}
}
