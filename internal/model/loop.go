package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// A Frequency is how often something is repeated. Later ones are worse.
type Frequency uint8

// The frequencies.
const (
	Once Frequency = iota
	Fixed
	PerElement
	PerEvent
)

// The units of repetition that have a remedy of their own.
const (
	Connection = "connection"
	Element    = "element"
	Message    = "message"
	Recursion  = "recursive call"
	Request    = "request"
	Round      = "round"
	Tick       = "tick"
)

// A Repetition is what makes something run again.
type Repetition struct {
	Frequency Frequency
	Unit      string // such as Connection
	Source    string // such as "from ln.Accept"; for a fixed count, the count
}

// String completes "one goroutine per".
func (r Repetition) String() string { return r.Unit + " " + r.Source }

// isPause reports whether all that paces the loop is a sleep, as in one that retries or restarts.
func (r Repetition) isPause() bool { return r.Unit == Tick && strings.HasSuffix(r.Source, "Sleep") }

// worse returns the worse of two repetitions, and r if they are equal.
func (r Repetition) worse(other Repetition) Repetition {
	if other.Frequency > r.Frequency {
		return other
	}
	return r
}

func perElement(input ast.Expr) Repetition {
	return Repetition{PerElement, Element, "of " + code.Text(input)}
}

func isLoop(node ast.Node) bool {
	switch node.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return true
	}
	return false
}

func loopBody(loop ast.Stmt) *ast.BlockStmt {
	if ranging, ok := loop.(*ast.RangeStmt); ok {
		return ranging.Body
	}
	return loop.(*ast.ForStmt).Body
}

// loopsAround returns the loops of its function that repeat node, innermost first.
func (b *builder) loopsAround(node ast.Node) (loops []ast.Stmt) {
	for parent, child := range b.Ancestors(node) {
		if isLoop(parent) && child == loopBody(parent.(ast.Stmt)) {
			loops = append(loops, parent.(ast.Stmt))
		}
	}
	return loops
}

// count returns the number or collection that says how many rounds loop has, or nil.
func (b *builder) count(loop ast.Stmt) ast.Expr {
	if ranging, ok := loop.(*ast.RangeStmt); ok {
		return ranging.X
	}
	bounds := b.bounds(loop.(*ast.ForStmt), loop.(*ast.ForStmt).Cond)
	if len(bounds) == 0 {
		return nil
	}
	return bounds[max(0, slices.IndexFunc(bounds, func(bound ast.Expr) bool { return b.inputOf(bound) == nil }))]
}

// bounds returns the numbers that cond holds the counter of loop to.
func (b *builder) bounds(loop *ast.ForStmt, cond ast.Expr) []ast.Expr {
	test, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if !ok {
		return nil
	}
	if test.Op == token.LAND {
		return slices.Concat(b.bounds(loop, test.X), b.bounds(loop, test.Y))
	}
	counter, down := b.counter(loop)
	limit := test.Y
	if counter == nil || !code.IsBasic(counter.Type(), types.IsInteger) {
		return nil
	} else if b.Ref(test.Y).Var == counter {
		limit = test.X
	} else if b.Ref(leftmost(test.X)).Var != counter {
		return nil
	}
	from := leftmost(test.X)
	if init, ok := loop.Init.(*ast.AssignStmt); ok && b.Ref(init.Lhs[0]).Var == counter {
		from = init.Rhs[0]
	}
	if down {
		return []ast.Expr{from}
	}
	if b.Info.Types[from].Value == nil && (&sizer{builder: b}).isWindow(from, limit) {
		return []ast.Expr{from}
	}
	return []ast.Expr{limit}
}

// counter returns the variable that the post statement of loop steps.
func (b *builder) counter(loop *ast.ForStmt) (v *types.Var, down bool) {
	switch post := loop.Post.(type) {
	case *ast.IncDecStmt:
		return b.Ref(post.X).Var, post.Tok == token.DEC
	case *ast.AssignStmt:
		return b.Ref(post.Lhs[0]).Var, post.Tok == token.SUB_ASSIGN
	}
	return nil, false
}

// input returns what the number of rounds of a counted loop grows with, or nil.
func (z *sizer) input(loop ast.Stmt, count ast.Expr) ast.Expr {
	if !code.IsBasic(z.TypeOf(count), types.IsInteger) {
		return z.collection(count)
	}
	if counted, ok := loop.(*ast.ForStmt); ok {
		// Steps of a chunk's size walk through a total, unless the chunk is a share of it.
		if post, ok := counted.Post.(*ast.AssignStmt); ok && post.Tok == token.ADD_ASSIGN {
			if step, known := z.Int(post.Rhs[0]); z.number(post.Rhs[0]) != nil {
				return nil
			} else if (!known || step > 2) && z.number(count) == nil && z.Constant(count) == nil {
				return count
			}
		}
	}
	return z.number(count)
}

func (z *sizer) isFixedLoop(loop ast.Stmt) bool {
	count := z.count(loop)
	return count != nil && !code.IsChan(z.TypeOf(count)) && z.input(loop, count) == nil
}

// repetition says what drives loop, as far as node inside it is concerned.
func (b *builder) repetition(loop ast.Stmt, node ast.Node) Repetition {
	count := b.count(loop)
	switch {
	case count == nil:
		return b.driver(loop.(*ast.ForStmt), node)
	case code.IsChan(b.TypeOf(count)):
		return b.received(count)
	case code.IsFunc(b.TypeOf(count)) && !b.hasRole(b.Strip(count), catalog.View):
		for _, c := range b.callees(count) {
			if r := b.paramUse(c, 1).Repeat; r.Frequency == PerEvent && r.Unit != Round {
				return Repetition{PerEvent, r.Unit, "from " + code.Text(count)}
			} else if r.Frequency == Fixed {
				return r
			}
		}
		return perElement(count)
	}
	if input := (&sizer{builder: b}).input(loop, count); input != nil {
		return perElement(input)
	}
	return Repetition{Frequency: Fixed, Source: b.countText(count)}
}

func (b *builder) countText(count ast.Expr) string {
	if code.IsBasic(b.TypeOf(count), types.IsInteger) {
		return code.Text(count)
	}
	return "len(" + code.Text(count) + ")"
}

func (b *builder) received(channel ast.Expr) Repetition {
	if b.isClock(channel) {
		return Repetition{PerEvent, Tick, "of " + code.Text(channel)}
	}
	t, _ := code.Shape(b.TypeOf(channel)).(*types.Chan)
	// Neither an operator's signals nor the end of a context are load.
	if call, ok := channel.(*ast.CallExpr); ok && code.CalledName(call) == "Done" || t != nil && code.IsNamed(t.Elem(), "os", "Signal") {
		return Repetition{}
	}
	if t != nil && code.IsNamed(t.Elem(), "net", "Conn") {
		return Repetition{PerEvent, Connection, "from " + code.Text(channel)}
	}
	return Repetition{PerEvent, Message, "from " + code.Text(channel)}
}

// driver finds what a loop with no count waits for.
func (b *builder) driver(loop *ast.ForStmt, node ast.Node) Repetition {
	for parent := range b.Ancestors(node) {
		if clause, ok := parent.(*ast.CommClause); ok && receivedFrom(clause.Comm) != nil {
			return b.caseRepetition(loop, clause)
		} else if parent == loop {
			break
		}
	}
	var found Repetition
	rank := 0
	code.InspectOwn(loop, func(n ast.Node) {
		if r, strength := b.source(n); strength > rank && (n.Pos() < node.Pos() || r.Unit == Tick) && !code.Within(n, node) {
			found, rank = r, strength
		}
	})
	switch {
	case rank > 0 && (found.Unit != Tick || !b.worksThrough(loop)):
		return found
	case loop.Cond != nil && b.worksThrough(loop):
		return Repetition{PerElement, Round, "of for " + code.Text(loop.Cond)}
	}
	return Repetition{PerEvent, Round, "of an endless loop"}
}

// worksThrough reports whether loop ends when it runs out of something.
func (b *builder) worksThrough(loop *ast.ForStmt) bool {
	test, ok := ast.Unparen(loop.Cond).(*ast.BinaryExpr)
	if ok && (code.IsError(b.TypeOf(test.X)) || code.IsNamed(b.TypeOf(test.X), "time", "Duration")) {
		return false
	}
	return ok || loop.Cond != nil && loop.Post != nil
}

// source returns the event that node waits for, and how sure a sign of one it is.
func (b *builder) source(node ast.Node) (Repetition, int) {
	const sleeps, signals, iterates, ticks, reads, accepts = 1, 2, 3, 4, 5, 7
	switch n := node.(type) {
	case *ast.UnaryExpr:
		if call, ok := n.X.(*ast.CallExpr); n.Op != token.ARROW || ok && code.CalledName(call) == "Done" {
			break
		}
		if b.isToken(b.placeOf(n.X)) {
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
		case name == "Pop":
			return Repetition{PerElement, Element, from}, iterates
		case hasWord(name, "accept"):
			return Repetition{PerEvent, Connection, from}, accepts
		case name == "Scan":
			return Repetition{PerEvent, "line", from}, reads
		case name == "Next" && code.PackagePath(b.Callee(n)) == "database/sql":
			return Repetition{PerEvent, "row", from}, reads + 1
		case hasWord(name, "set"):
		case hasWord(name, readWords...), isNext && b.mayFail(n):
			return Repetition{PerEvent, Message, from}, reads
		case isNext:
			return Repetition{PerElement, Element, from}, iterates
		case name == "Sleep":
			return Repetition{PerEvent, Tick, "of " + code.Text(n.Fun)}, sleeps
		}
	}
	return Repetition{}, 0
}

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

// caseRepetition is the repetition of one select case. That of a timer fires
// once, unless something in the loop is sure to set the timer again.
func (b *builder) caseRepetition(loop ast.Stmt, clause *ast.CommClause) Repetition {
	channel := receivedFrom(clause.Comm)
	if field, ok := b.Resolve(channel).(*ast.SelectorExpr); ok && code.IsNamed(b.TypeOf(field.X), "time", "Timer") {
		if timer := b.Ref(field.X).Var; code.IsLocal(timer) && !b.DeclaredIn(timer, loop) && !b.isRearmed(timer, loop, clause) {
			return Repetition{}
		}
	} else if call, ok := b.Resolve(channel).(*ast.CallExpr); ok && code.CalledName(call) == "After" && !code.Within(call, loop) {
		return Repetition{}
	}
	return b.received(channel)
}

func (b *builder) isRearmed(timer *types.Var, loop ast.Stmt, fired *ast.CommClause) bool {
	return slices.ContainsFunc(b.Uses(timer), func(use *ast.Ident) bool {
		method, isMethod := b.Parent(use).(*ast.SelectorExpr)
		_, isAssigned := b.Parent(use).(*ast.AssignStmt)
		if !code.Within(use, loop) || !isAssigned && (!isMethod || method.Sel.Name != "Reset") || b.Enclosing(use) != b.Enclosing(loop) {
			return false
		}
		for parent := range b.Ancestors(use) {
			if clause, ok := parent.(*ast.CommClause); ok {
				return clause == fired
			}
		}
		return true
	})
}

// isRetry reports whether loop goes round only until something succeeds.
func (b *builder) isRetry(loop ast.Stmt) bool {
	body := loopBody(loop)
	return b.givesUp(body) || slices.ContainsFunc(body.List, func(stmt ast.Stmt) bool {
		guard, ok := stmt.(*ast.IfStmt)
		if !ok || !b.givesUp(guard.Body) {
			return false
		}
		if branch, ok := guard.Body.List[len(guard.Body.List)-1].(*ast.BranchStmt); ok && branch.Tok == token.CONTINUE {
			return false
		}
		return b.isSuccess(guard.Cond)
	})
}

// isSuccess reports whether cond holds when an error is nil, or something is done.
func (b *builder) isSuccess(cond ast.Expr) bool {
	if name, ok := ast.Unparen(cond).(*ast.Ident); ok {
		return hasWord(name.Name, "done", "success", "succeeded")
	}
	test, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if ok && (test.Op == token.LOR || test.Op == token.LAND) {
		return b.isSuccess(test.X)
	}
	return ok && test.Op == token.EQL && code.IsError(b.TypeOf(test.X)) && b.Info.Types[test.Y].IsNil()
}

// comesRound reports whether loop can go on after node has run.
func (b *builder) comesRound(node ast.Node, loop ast.Stmt) bool {
	graph := b.Graph(b.Enclosing(loop))
	step, head := graph.At(node), graph.Head(loop)
	return step != nil && head != nil && flow.Find(step, flow.Is(head), flow.Outside(loop)) != nil
}
