package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
)

func (b *builder) received(channel ast.Expr) Repetition {
	if b.isClock(channel) {
		return perEvent(Tick, "of "+code.Text(channel))
	}
	t, _ := code.Shape(b.TypeOf(channel)).(*types.Chan)
	// Neither the end of a context nor an operator's signals are load.
	if isDone(channel) {
		return Repetition{}
	}
	if t != nil && code.IsNamed(t.Elem(), "os", "Signal") {
		return Repetition{Unit: Signal, Source: "from " + code.Text(channel)}
	}
	if t != nil && code.IsNamed(t.Elem(), "net", "Conn") {
		return perEvent(Connection, "from "+code.Text(channel))
	}
	if b.isToken(b.placeOf(channel)) {
		return perEvent(Signal, "from "+code.Text(channel))
	}
	return perEvent(Message, "from "+code.Text(channel))
}

// isClosedBefore reports whether the function has closed channel by the time of loop, which then only empties it.
func (b *builder) isClosedBefore(loop ast.Stmt, channel ast.Expr) bool {
	before := code.Before(b.Parent(loop), loop)
	return slices.ContainsFunc(before[max(0, len(before)-farthestStatement):], func(stmt ast.Stmt) bool {
		plain, ok := stmt.(*ast.ExprStmt)
		return ok && b.Builtin(plain.X) == "close" && b.same(b.placeOf(callIn(plain.X).Args[0]), b.placeOf(channel))
	})
}

// isDone reports whether channel is a call of Done, as of a context.
func isDone(channel ast.Expr) bool {
	call, ok := channel.(*ast.CallExpr)
	return ok && code.CalledName(call) == "Done"
}

// driver finds what a loop with no count waits for.
func (b *builder) driver(loop *ast.ForStmt, node ast.Node) Repetition {
	for parent := range b.Ancestors(node) {
		if clause, ok := parent.(*ast.CommClause); ok && receivedFrom(clause.Comm) != nil {
			channel := receivedFrom(clause.Comm)
			if b.isClock(channel) && b.firesOnce(channel, loop, clause, 0) || b.switchesOff(clause, loop) {
				return Repetition{}
			}
			if b.isLastDrain(loop, clause) {
				return perItem(Element, "of "+code.Text(channel))
			}
			return b.supplied(channel, loop)
		} else if parent == loop {
			break
		}
	}
	var found Repetition
	rank, dequeues := 0, false
	for _, n := range b.sourcesIn(loop) {
		if r, strength := b.source(n); strength > rank && (n.Pos() < node.Pos() || r.Unit == Tick) && !code.Within(n, node) {
			call, isCall := n.(*ast.CallExpr)
			found, rank, dequeues = r, strength, isCall && hasWord(code.CalledName(call), "dequeue", "take", "poll")
			if receive, ok := n.(*ast.UnaryExpr); ok && r.Unit != Tick {
				found.Presumed = b.supplied(receive.X, loop).Presumed
			}
		}
	}
	switch {
	case dequeues && endsWhenEmpty(loop):
		return perItem(Round, "of for "+code.Text(loop.Cond))
	case rank > 0 && (found.Unit != Tick || !b.worksThrough(loop)):
		return found
	case loop.Cond != nil && b.worksThrough(loop):
		return perItem(Round, "of for "+code.Text(loop.Cond))
	case loop.Cond == nil && b.runsOut(loop):
		return perItem(Round, "of a loop with no fixed end")
	}
	return perEvent(Round, "of an endless loop")
}

// sourcesIn returns the receives and calls that may drive loop: of each strength, the first few.
func (b *builder) sourcesIn(loop ast.Stmt) []ast.Node {
	const mostAlike = 8
	return b.sources.of(loop, func() (sources []ast.Node) {
		alike := map[int]int{}
		code.InspectOwn(loop, func(n ast.Node) {
			if _, strength := b.source(n); strength > 0 && alike[strength] < mostAlike {
				alike[strength]++
				sources = append(sources, n)
			}
		})
		return sources
	})
}

// isLastDrain reports whether loop, in one case of a select, empties the channel of clause and then returns.
func (b *builder) isLastDrain(loop ast.Stmt, clause *ast.CommClause) bool {
	_, isInCase := b.Parent(loop).(*ast.CommClause)
	return isInCase && slices.ContainsFunc(b.Parent(clause).(*ast.BlockStmt).List, func(stmt ast.Stmt) bool {
		other := stmt.(*ast.CommClause)
		return other.Comm == nil && endsInReturn(other)
	})
}

// endsWhenEmpty reports whether loop asks, before each round, if its queue is empty.
func endsWhenEmpty(loop *ast.ForStmt) bool {
	not, ok := loop.Cond.(*ast.UnaryExpr)
	return ok && callIn(not.X) != nil && hasWord(code.CalledName(callIn(not.X)), "empty")
}

// worksThrough reports whether loop ends when it runs out of something.
func (b *builder) worksThrough(loop *ast.ForStmt) bool {
	test, ok := ast.Unparen(loop.Cond).(*ast.BinaryExpr)
	if ok && (code.IsError(b.TypeOf(test.X)) || code.IsNamed(b.TypeOf(test.X), "time", "Duration")) {
		return false
	}
	return ok || loop.Cond != nil && loop.Post != nil
}

// runsOut reports whether loop leaves on a test of its own data, as one over pages or levels does.
func (b *builder) runsOut(loop *ast.ForStmt) bool {
	return slices.ContainsFunc(loop.Body.List, func(stmt ast.Stmt) bool {
		guard, ok := stmt.(*ast.IfStmt)
		if !ok || !b.givesUp(guard.Body) || b.isAboutError(guard.Cond) {
			return false
		}
		branch, isBranch := guard.Body.List[len(guard.Body.List)-1].(*ast.BranchStmt)
		test, compares := guard.Cond.(*ast.BinaryExpr)
		return compares && isComparison(test) && (!isBranch || branch.Tok != token.CONTINUE)
	})
}

// source returns the event that node waits for, and how sure a sign of one it is.
func (b *builder) source(node ast.Node) (Repetition, int) {
	const sleeps, signals, iterates, ticks, reads, accepts = 1, 2, 3, 4, 5, 7
	switch n := node.(type) {
	case *ast.UnaryExpr:
		// A case beside a default does not hold the loop up, and one that returns does not repeat it.
		if n.Op != token.ARROW || isDone(n.X) || b.selectFlags(n)&isPolled != 0 || b.isWayOut(n) {
			break
		}
		if t, ok := code.Shape(b.TypeOf(n.X)).(*types.Chan); b.isToken(b.placeOf(n.X)) || ok && code.IsError(t.Elem()) {
			return b.received(n.X), signals
		}
		if b.isClock(n.X) {
			return b.received(n.X), ticks
		}
		return b.received(n.X), reads
	case *ast.CallExpr:
		name, from := code.CalledName(n), "from "+code.Text(n.Fun)
		isNext := strings.HasPrefix(strings.ToLower(name), "next")
		switch {
		case b.Builtin(n) != "" || b.Info.Types[n.Fun].IsType():
		case strings.HasPrefix(name, "Pop"):
			return perItem(Element, from), iterates
		case hasWord(name, "accept"):
			return perEvent(Connection, from), accepts
		case name == "Scan":
			return perEvent(Line, from), reads
		case name == "Next" && code.PackagePath(b.Callee(n)) == "database/sql":
			return perEvent("row", from), reads + 1
		case hasWord(name, "set"):
		case hasWord(name, readWords...) && b.hasResult(n), isNext && b.mayFail(n):
			return perEvent(Message, from), reads
		case isNext:
			return perItem(Element, from), iterates
		case name == "Sleep":
			return perEvent(Tick, "of "+code.Text(n.Fun)), sleeps
		}
	}
	return Repetition{}, 0
}

// isWayOut reports whether receive is that of a select case which ends in a return.
func (b *builder) isWayOut(receive ast.Expr) bool {
	clause, ok := b.Parent(b.Parent(receive)).(*ast.CommClause)
	return ok && clause.Comm == b.Parent(receive) && endsInReturn(clause)
}

func endsInReturn(clause *ast.CommClause) bool {
	if len(clause.Body) == 0 {
		return false
	}
	_, returns := clause.Body[len(clause.Body)-1].(*ast.ReturnStmt)
	return returns
}

func (b *builder) hasResult(call *ast.CallExpr) bool { return !b.Info.Types[call].IsVoid() }

func (b *builder) mayFail(call *ast.CallExpr) bool {
	results, ok := b.TypeOf(call).(*types.Tuple)
	return ok && results.Len() > 0 && code.IsError(results.At(results.Len()-1).Type())
}

// receivedFrom returns the channel of a select case that receives, or nil.
func receivedFrom(comm ast.Stmt) ast.Expr {
	var expr ast.Expr
	switch c := comm.(type) {
	case *ast.ExprStmt:
		expr = c.X
	case *ast.AssignStmt:
		expr = c.Rhs[0]
	}
	if receive, ok := ast.Unparen(expr).(*ast.UnaryExpr); ok {
		return receive.X
	}
	return nil
}
