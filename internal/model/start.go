package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// A Verdict says how many goroutines of one start can be alive. Later ones are worse.
type Verdict uint8

// The verdicts.
const (
	Pooled    Verdict = iota // a limiter or a fixed count holds them
	Lone                     // one, or one at a time
	FanOut                   // one for each element
	Unbounded                // one for each event
)

// A Start is a go statement, a catalogued call that starts a goroutine, or a
// call of a function that leaves one running.
type Start struct {
	Node    ast.Node
	Func    *code.Func
	Lib     *LibraryCall // nil unless Node is a catalogued call
	Pools   []*Pool      // those that it submits to
	Repeat  Repetition
	Limit   *Limit // what holds it, if anything does
	Flaw    Flaw   // what only seems to
	Verdict Verdict
	// Outlives is set if the goroutine may still run when Func has returned.
	Outlives bool

	task       *task
	loop       ast.Stmt    // the innermost one that starts it again while it runs
	leak       *leak       // for a call, what the callee leaves running
	site       *Start      // the start at which its verdict is reported
	derived    []*Start    // the calls of Func, and of its callers
	result     *types.Var  // for a call, the variable that holds the goroutine's owner
	valueFates []code.Fate // of such an owner that no variable holds
	isFeed     bool        // it stands for submits that another package makes
	passed     bool        // the call is handed the function that leaves the goroutine
	relayed    bool        // Func is the task of another start, which repeats it

	rounds []Repetition // all that multiply it, of which Repeat is the worst
}

// IsCall reports whether s is a call of a function that leaves goroutines running.
func (s *Start) IsCall() bool { return s.leak != nil }

// IsApproved reports whether s is the recommended way to start a lone goroutine.
func (s *Start) IsApproved() bool { return s.Lib != nil && s.Lib.Row.Is(catalog.Approved) }

// IsHandWritten reports whether the limit of s, if it has one, is not a catalogued pool's.
func (s *Start) IsHandWritten() bool {
	return s.Limit == nil || s.Limit.Kind != InPool && s.Limit.Kind != Declared
}

// IsNamed reports whether the goroutine has a name of its own in profiles.
func (s *Start) IsNamed() bool {
	return hasKind(s.task.ops, opLabel) || s.Lib != nil && s.Lib.Row.Label != 0
}

// IsLasting reports whether the goroutine runs until something ends it.
func (s *Start) IsLasting() bool { return s.task.lasting }

// Tasks returns the bodies that the goroutine runs, where this package has them.
func (s *Start) Tasks() []*code.Func { return s.task.funcs }

// findStarts judges the starts that are written in this package.
func (b *builder) findStarts() {
	for _, stmt := range b.GoStmts {
		b.addStart(&Start{Node: stmt, task: b.newTask(stmt.Call.Fun, stmt.Call)})
	}
	for _, lib := range b.LibraryCalls {
		switch row := lib.Row; {
		case row.Role == catalog.Launch, row.Role == catalog.Submit:
			b.addStart(b.libraryStart(lib))
		case row.Role == catalog.LaunchEach:
			b.addEach(lib)
		case row.Is(catalog.Overlaps):
			b.addFirings(lib)
		}
	}
	b.findFeeds()
}

func (b *builder) addStart(s *Start) {
	if s.Func = b.Enclosing(s.Node); s.Func == nil {
		s.Verdict = Lone
	} else {
		b.judge(s)
		b.checkWorkers(s)
	}
	s.site = s
	b.starts[s.Node] = s
	b.Starts = append(b.Starts, s)
}

// libraryStart describes a call that hands a task to a group or a pool.
func (b *builder) libraryStart(lib *LibraryCall) *Start {
	s := &Start{Node: lib.Call, Lib: lib, task: b.newTask(lib.arg(lib.Row.Task), nil)}
	for _, awaited := range []code.Ref{lib.Subject, {Expr: lib.Call}} {
		if !awaited.IsZero() {
			s.task.ops = append(s.task.ops, op{kind: opDone, flags: isDeferred, place: b.place(awaited), node: lib.Call})
		}
	}
	if lib.Row.Role == catalog.Submit {
		b.submit(s, lib.Subject)
	} else if lib.Row.Label != 0 {
		b.ownByResult(s, lib.Call)
	}
	return s
}

// addEach records a call that starts a goroutine for each of its items, and waits.
func (b *builder) addEach(lib *LibraryCall) {
	s := &Start{Node: lib.Call, Func: b.Enclosing(lib.Call), Lib: lib, task: b.newTask(lib.arg(lib.Row.Task), nil)}
	items := lib.arg(lib.Row.Items)
	if lib.Row.Is(catalog.Spread) && !lib.Call.Ellipsis.IsValid() {
		s.Verdict = Lone
	} else if input := b.unfixed(items); input != nil && !b.isDeclaredBounded(s) {
		s.Repeat, s.Verdict = perElement(input), FanOut
	} else {
		s.Repeat = Repetition{Frequency: Fixed, Source: b.countText(items)}
	}
	s.site = s
	b.Starts = append(b.Starts, s)
}

// addFirings records a periodic job whose library starts it whether or not its last run has ended.
func (b *builder) addFirings(lib *LibraryCall) {
	s := &Start{Node: lib.Call, Func: b.Enclosing(lib.Call), Lib: lib, task: b.jobOf(lib)}
	guarded := b.isSeldom(lib.arg(1)) || b.maySerialise(lib) || len(s.task.funcs) == 0 || b.isDeclaredBounded(s)
	for _, o := range s.task.ops {
		guarded = guarded || o.is(isTry) && o.isAny(opCheck, opLock, opSend, opAcquire) || o.kind == opCheck && b.has(s.task.ops, o.place, opSet)
	}
	if !guarded {
		s.Repeat, s.Verdict, s.site = Repetition{PerEvent, Tick, "of " + lib.Name()}, Unbounded, s
		s.Flaw = Flaw{Kind: Overlapping}
		b.Starts = append(b.Starts, s)
	}
}

// judge works out what repeats and limits s within its own function.
func (b *builder) judge(s *Start) {
	defer s.conclude()
	step := b.Graph(s.Func).At(s.Node)
	if step == nil || s.leak != nil && slices.Contains(s.leak.slots, code.ResultSlot) && b.isReadAtOnce(s) {
		return
	}
	if stmt, ok := s.Node.(*ast.GoStmt); ok && (b.NeverReturns(stmt.Call) || s.task.isInstant()) {
		return
	}
	if b.isDeclaredBounded(s) {
		s.Limit = &Limit{Kind: Declared}
		return
	}
	c := &inquiry{builder: b, start: s, graph: b.Graph(s.Func), step: step}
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
	if r, ok := c.recursion(); ok {
		c.repeatedBy(r)
	} else if r, ok := b.handles(s.Func); ok && s.Outlives && b.outlastsCall(s) {
		c.repeatedBy(r)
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
	if r.Frequency == Fixed || c.accumulates(s, loop, r) {
		c.repeatedBy(r)
	}
	return false
}

// repeatedBy records that r runs the start again, past whatever limit it had so far.
func (c *inquiry) repeatedBy(r Repetition) {
	s := c.start
	if r.Frequency > Fixed && s.Limit != nil {
		s.Flaw, s.Limit = Flaw{MadeAnew, s.Limit.Name}, nil
	}
	if s.Flaw.Kind == PerKey {
		r.Frequency = min(r.Frequency, PerElement)
	}
	s.Repeat, s.rounds = s.Repeat.worse(r), append(s.rounds, r)
}

// isOwnLimit reports whether each call of the start's function has a limiter of its own.
func (c *inquiry) isOwnLimit() bool {
	limit := c.start.Limit
	return limit.Kind != Flag && c.madeIn(limit.place, c.start.Func.Node)
}

// isDeclaredBounded reports whether a bounded directive covers s.
func (b *builder) isDeclaredBounded(s *Start) bool {
	for node := s.Node; node != nil; node = b.Parent(node) {
		if d := b.Directives.Bounded(node); d != nil {
			if _, onFunc := node.(*ast.FuncDecl); onFunc && s.task.launches() != nil && len(b.loopsAround(s.Node)) == 0 && !hasKind(b.ops(s.Func), opSend, opRecv, opAcquire, opCompare) {
				b.refuse(d)
				continue
			}
			return true
		}
	}
	return false
}
