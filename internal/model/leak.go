package model

import (
	"fmt"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// A leak is a goroutine that a function leaves running, as its callers see it.
type leak struct {
	custody
	from           *Start // nil if it comes from a summary
	trail          *trail
	where          string // the position of the start that is written out
	many           Repetition
	flaw           Flaw
	keeper         *Keeper // if set, it leaks only where that operand is new each time
	effects        []effect
	launches       int // the slot of the function that it runs
	doubt          int // that a call of the function reaches the start; see doubt.go
	lasting, named bool
	pooled         bool // the start is a submit to a pool with no limit
}

// A trail is a chain of calls.
type trail struct {
	name   string
	next   *trail
	length int
}

func (t *trail) after(name string) *trail {
	if t == nil {
		return &trail{name, nil, 1}
	}
	return &trail{name, t, t.length + 1}
}

// first returns as much of the chain as a message has room for.
func (t *trail) first() (names []string) {
	const shown = 5
	for ; t != nil && len(names) < shown; t = t.next {
		names = append(names, t.name)
	}
	return names
}

// Chain returns the calls from s to the start that is written out, and that start's position.
func (s *Start) Chain() (calls []string, where string) {
	if s.leak == nil {
		return nil, ""
	}
	calls = s.leak.trail.first()
	if rest := s.leak.trail.length - len(calls); rest > 0 {
		calls = append(calls, fmt.Sprintf("%d more", rest))
	}
	return slices.Compact(calls), s.leak.where // a literal goes by the name of the function around it
}

// Each returns the fixed number or the collection that one call of s starts goroutines for.
func (s *Start) Each() Repetition {
	if s.leak == nil {
		return Repetition{}
	}
	return s.leak.many
}

// mostLeaks is how many leaks of one function are followed.
const mostLeaks = 4

// propagate follows each goroutine that outlives its function to that function's callers.
func (b *builder) propagate() {
	queue := slices.Clone(b.Starts)
	queue = append(queue, b.importedStarts()...)
	for ; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		l := b.leakOf(s)
		if l == nil || !b.admit(s.Func, l) {
			continue
		}
		for _, inv := range b.pursue(s.Func).found {
			if derived := b.derive(l, inv, s.Func); derived != nil {
				if queue = append(queue, derived); !derived.isHeldByKeeper() {
					s.derived = append(s.derived, derived)
				}
			}
		}
	}
}

// admit keeps the number of leaks of one function small, and with it the work.
func (b *builder) admit(f *code.Func, l *leak) bool {
	// Those with a keeper seldom come to anything, so they do not crowd out the rest.
	known := slices.DeleteFunc(slices.Clone(b.leaks[f]), func(other *leak) bool { return other.keeper != nil && l.keeper == nil })
	if slices.ContainsFunc(known, func(other *leak) bool { return other.where == l.where && other.doubt <= l.doubt }) {
		return false
	}
	rivals := 0
	for _, other := range known {
		if other.doubt <= l.doubt && (!other.lasting || l.lasting) {
			rivals++
		}
	}
	if rivals >= mostLeaks {
		return false
	}
	b.leaks[f] = append(b.leaks[f], l)
	return true
}

// leakOf returns what s leaves to the callers of its function, or nil.
func (b *builder) leakOf(s *Start) *leak {
	if s.Func == nil || !s.Outlives || s.Verdict == Unbounded || s.Func.RunsOnce() || s.Teardown || s.IsApproved() && !s.IsNamed() {
		return nil
	}
	l := &leak{from: s, many: s.Repeat, flaw: s.Flaw, lasting: s.task.lasting, named: s.IsNamed()}
	if s.Limit != nil {
		if l.keeper = b.keeperOf(s); l.keeper == nil && (s.Limit.Kind == Flag || !b.madeIn(s.Limit.place, s.Func.Node)) {
			return nil
		} else if s.Limit.Kind != Flag {
			l.many, l.flaw = Repetition{Frequency: Fixed, Source: "up to the limit of " + s.Limit.Name}, Flaw{MadeAnew, s.Limit.Name}
		}
	}
	if l.flaw.Kind == WaitsAfter {
		l.flaw = Flaw{}
	}
	// The direct caller of a start may still hold its token, or complete its pool.
	if l.doubt = b.doubtOf(s, s.Func.Node); l.doubt > mostDoubt && (s.leak != nil || s.Func.Size() > largeCode) {
		return nil
	}
	l.custody, l.launches = b.custodyOf(s), s.Func.Slot(s.task.launches())
	if s.leak == nil {
		l.where, l.trail, l.pooled = b.Where(s.Node), l.trail.after(b.funcName(s.Func)), len(s.Pools) > 0 && s.Limit == nil
	} else {
		l.where, l.trail, l.pooled = s.leak.where, s.leak.trail.after(b.funcName(s.Func)), s.leak.pooled
		l.many = l.many.worse(s.leak.many)
	}
	if (l.kept || l.flaw.Kind == Abandoned) && l.trail.length > 2 || l.flaw.Kind == PerKey && l.trail.length > 1 {
		return nil
	}
	for _, o := range s.task.ops {
		if o.isAny(opCall, opBlock, opCheck, opCompare, opStop) || len(l.effects) == mostEffects {
			continue
		}
		e := effect{o, s.Func.Slot(o.place.Var), s.Func.Slot(o.place.root)}
		if o.isAny(opSend, opClose, opDone) && b.isHandedBack(o.place, s.Func) {
			e.slot, l.slots = code.ResultSlot, append(l.slots, code.ResultSlot)
		}
		l.effects = append(l.effects, e)
	}
	return l
}

// isHandedBack reports whether p is a channel or group that f returns.
func (b *builder) isHandedBack(p place, f *code.Func) bool {
	if p.Var == nil && p.Expr != nil {
		return code.Within(p.Expr, f.Body) && b.FateOfValue(p.Expr, b.keepsNothing) == code.Returned
	}
	if p.Var != nil && code.IsChan(p.Var.Type()) && slices.ContainsFunc(b.Returned(f, 0), func(r code.Ref) bool { return r.Var == p.Var }) {
		return true
	}
	v := p.root
	return code.IsLocal(v) && b.DeclaredIn(v, f.Body) && b.FateOf(v, b.keepsNothing) == code.Returned
}
