package model

import (
	"go/ast"
	"go/types"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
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
	// Teardown is set if it only closes something, and so is taken to happen once.
	Teardown bool

	task       *task
	loop       ast.Stmt    // the innermost one that starts it again while it runs
	leak       *leak       // for a call, what the callee leaves running
	site       *Start      // the start at which its verdict is reported
	derived    []*Start    // the calls of Func, and of its callers
	result     *types.Var  // for a call, the variable that holds the goroutine's owner
	valueFates []code.Fate // of such an owner that no variable holds
	isFeed     bool        // it stands for submits that another package makes
	passed     bool        // the call is handed the function that leaves the goroutine
	hasKeeper  bool        // the call's operand, or a sync.Once, has its limiter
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
		case row.Task != 0 && b.Info.Types[lib.arg(row.Task)].IsNil():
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
	s.Teardown = b.isTeardown(s)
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
	function, call := lib.arg(lib.Row.Task), (*ast.CallExpr)(nil)
	if lib.Row.Is(catalog.Approved) {
		function, call = b.unwrapped(function)
	}
	s := &Start{Node: lib.Call, Lib: lib, task: b.newTask(function, call)}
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
