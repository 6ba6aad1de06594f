package model

import (
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// A FlawKind is a way to seem limited and not be.
type FlawKind uint8

// The flaws.
const (
	TakenInside FlawKind = iota + 1
	ReleasedEarly
	ReleasedByStarter
	TakenOnSomePaths
	ResultIgnored
	SizedByInput
	HasNoLimit
	MadeAnew
	OnlyCounts
	FreedElsewhere
	PerKey
	RateOnly
	WaitsAfter
	Parked
	Abandoned
	WaitSkipped
	Stranded
	Overlapping
)

// A Flaw is a false limiter, and its name in the user's words.
type Flaw struct {
	Kind FlawKind
	Name string
}

// suspect notes a flaw, unless one is known.
func (c *inquiry) suspect(kind FlawKind, p place) {
	if c.start.Flaw.Kind == 0 {
		c.start.Flaw = Flaw{kind, p.String()}
	}
}

// noteLookalike notes what a reader might take for the start's limit.
func (r *round) noteLookalike() {
	t := r.start.task
	for _, o := range t.ops {
		gives := r.on(t.ops, o.place, o.kind.opposite())
		if o.isAny(opSend, opRecv, opAcquire) && !o.is(isDeferred|isGuessed|isLooped|isPolled) && len(gives) > 0 && (!t.lasting || o.depth == 0) &&
			(o.kind == opAcquire || r.isTicket(o.place) || gives[0].is(isDeferred)) {
			r.suspect(TakenInside, o.place)
		}
	}
	for _, o := range slices.Concat(r.ops, t.ops) {
		if o.kind == opPace {
			r.suspect(RateOnly, o.place)
		}
	}
	for _, o := range t.ops {
		if t.parks && o.kind == opSend {
			r.suspect(Parked, o.place)
		}
	}
	if r.loop == nil {
		return
	}
	for _, o := range r.functionJoins() {
		if o.kind == opWait && o.depth == 0 && !code.Within(o.node, r.loop) {
			r.suspect(WaitsAfter, o.place)
		}
	}
}
