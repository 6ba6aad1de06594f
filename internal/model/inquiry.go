package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// judge works out what repeats and limits s within its own function.
func (b *builder) judge(s *Start) {
	defer s.conclude()
	c := &inquiry{builder: b, start: s, graph: b.Graph(s.Func), step: b.Graph(s.Func).At(s.Node)}
	if c.step == nil || b.cannotPileUp(s) {
		return
	}
	if reads := c.readsAtOnce(); len(reads) > 0 && !c.strands(reads) {
		return
	}
	if b.isDeclaredBounded(s) {
		s.Limit = &Limit{Kind: Declared}
		return
	}
	joined := false
	for _, loop := range b.loopsAround(s.Node) {
		if joined = c.throughLoop(loop); joined {
			break
		}
	}
	s.Outlives = !joined && !c.joinedInFunction()
	if flaw := s.Flaw; s.Limit == nil && s.Repeat.Frequency < PerEvent {
		switch limit := c.limiter(nil); {
		case s.Repeat.Frequency <= Fixed:
			s.Limit = limit
		case limit != nil && limit.Kind == Flag:
			// The loop runs once, whoever calls.
			s.Flaw, s.Outlives = flaw, false
			return
		default:
			s.Flaw = flaw
		}
	}
	if s.Limit != nil && !c.isOwnLimit() {
		return
	}
	if r, ok := c.recursion(); ok && !b.isDoubtful(s, s.Func.Node, r) {
		c.repeatedBy(r, s.Func.Node)
	} else if r, ok := b.handles(s.Func); ok && s.Outlives && !s.Teardown && !b.isDoubtful(s, s.Func.Node, r) && b.outlastsCall(s) {
		c.repeatedBy(r, s.Func.Node)
	}
}

func (s *Start) conclude() {
	switch {
	case s.Repeat.Frequency == PerEvent:
		s.Verdict = Unbounded
	case s.Repeat.Frequency == PerElement:
		s.Verdict = FanOut
	case s.Repeat.Frequency == Once && (s.Limit == nil || s.Limit.Kind == Flag):
		s.Verdict = Lone
	default:
		s.Verdict = Pooled
	}
	if s.Verdict <= Lone && s.Flaw.Kind != Abandoned && !s.Outlives {
		s.Flaw = Flaw{}
	}
}

// An inquiry holds what is asked again and again about one start.
type inquiry struct {
	*builder
	start *Start
	graph *flow.Graph
	step  *flow.Step
}

// throughLoop takes in one loop around the start, and reports whether each of its rounds joins it.
func (c *inquiry) throughLoop(loop ast.Stmt) (joined bool) {
	s := c.start
	if !c.comesRound(s.Node, loop) {
		return false
	}
	r := c.repetition(loop, s.Node)
	if r.Frequency == Once && r.Unit == Signal && c.outlasts(loop) && c.doubtOn(s.Node, loop) == 0 {
		r.Frequency, r.Presumed = PerEvent, true // each reload leaves one more, however seldom
	}
	if r.Frequency == Once {
		return false
	}
	if c.joinedInRound(loop) {
		return true
	}
	if s.loop == nil {
		s.loop = loop
	}
	if s.Limit != nil && !c.madeIn(s.Limit.place, loop) {
		return false
	}
	if r.Frequency > Fixed && s.Repeat.Frequency <= Fixed || s.Repeat.Frequency == Once {
		if limit := c.limiter(loop); limit != nil {
			s.Limit = limit
			return false
		}
	}
	if r.Frequency == Fixed && c.countsItems(loop) {
		r = perElement(c.count(loop))
	}
	if have, ok := c.topsUp(loop); ok && r.Frequency == Fixed {
		s.Limit = &Limit{Kind: Counter, Name: have.String(), place: have}
	}
	if r.Frequency == Fixed || c.accumulates(loop, r) {
		c.repeatedBy(r, loop)
	}
	return false
}

// countsItems reports whether the caller's number of rounds is not meant as a limit, as the function makes a semaphore for that.
func (c *inquiry) countsItems(loop ast.Stmt) bool {
	s, count := c.start, c.count(loop)
	if s.Flaw.Kind != TakenInside || s.task.lasting || !isParam(c.Ref(count).Var) || !code.IsBasic(c.TypeOf(count), types.IsInteger) {
		return false
	}
	_, callersAreKnown := c.Callers(s.Func)
	return !callersAreKnown && !c.isCapped(c.Ref(count).Var) &&
		slices.ContainsFunc(s.task.ops, func(o op) bool { return o.place.String() == s.Flaw.Name && c.madeIn(o.place, s.Func.Node) })
}

// repeatedBy records that r runs scope, and the start in it, again, past whatever limit it had so far.
func (c *inquiry) repeatedBy(r Repetition, scope ast.Node) {
	s := c.start
	r.Presumed = c.presumes(s, scope, r)
	if r.Frequency > Fixed && s.Limit != nil {
		s.Flaw, s.Limit = Flaw{MadeAnew, s.Limit.Name}, nil
	}
	if r.Frequency == PerEvent && c.IsTestSupport(s.Node) {
		r.Frequency = Once
	}
	if s.Flaw.Kind == PerKey && s.Repeat.Frequency == Fixed {
		return // the same few keys each time
	} else if s.Flaw.Kind == PerKey {
		r.Frequency = min(r.Frequency, PerElement)
	}
	s.Repeat, s.rounds = s.Repeat.worse(r), append(s.rounds, r)
}

// isOwnLimit reports whether each call of the start's function has a limiter of its own.
func (c *inquiry) isOwnLimit() bool {
	limit := c.start.Limit
	return limit.Kind != Flag && c.madeIn(limit.place, c.start.Func.Node)
}
