package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// strands reports whether joins can leave the goroutine waiting for good, and notes that they do.
func (c *inquiry) strands(joins []op) bool {
	p, ok := c.stranded(joins)
	if ok {
		c.start.Flaw, c.start.task.endless = Flaw{Stranded, p.String()}, true
	}
	return ok
}

// stranded finds a channel with no buffer on which the goroutine sends come what
// may, while the function can return without receiving: it then waits for good.
func (c *inquiry) stranded(joins []op) (place, bool) {
	s := c.start
	for _, send := range s.task.ops {
		if send.kind != opSend {
			continue
		}
		p := send.place
		receives := c.on(joins, p, opRecv)
		if send.is(isHandOff) && len(receives) == 1 && c.stopsReading(receives[0]) {
			return p, true
		}
		if send.is(isTry|isStreamed|isLooped) || s.task.lasting || len(receives) != 1 || !c.isUnbuffered(p) {
			continue
		}
		if c.isRace(p, receives[0]) {
			return p, true
		}
		if !c.isOnlySender(p) || slices.ContainsFunc(c.Reads(p.Var), func(read ast.Expr) bool {
			_, receive := c.Parent(read).(*ast.UnaryExpr)
			return receive && !code.Within(read, receives[0].node)
		}) {
			continue
		}
		once := len(c.loopsAround(receives[0].node)) == 0
		if s.loop != nil && (once || c.stopsReading(receives[0])) || once && c.hasTimeoutBeside(receives[0], true) && flow.Find(c.step, flow.Returns, c.stepsAt(receives)) != nil {
			return p, true
		}
	}
	return place{}, false
}

// isRace reports whether several goroutines of the function are sure to send on p, and receive takes one value.
func (c *inquiry) isRace(p place, receive op) bool {
	if !code.IsLocal(p.Var) || !c.madeIn(p, c.start.Func.Node) || c.IsBusy(p.Var) || receive.depth > 0 || c.LoopAround(receive.node) != nil {
		return false
	}
	sure := 0
	for _, read := range c.Reads(p.Var) {
		if send, ok := c.Parent(read).(*ast.SendStmt); ok && send.Chan == read {
			if c.isSureBeside(send) {
				sure++
			}
		} else if !code.Within(read, receive.node) {
			return false
		}
	}
	return sure > 1
}

// isSureBeside reports whether send is on every path of a literal that a go statement in the start's own block runs.
func (c *inquiry) isSureBeside(send *ast.SendStmt) bool {
	f := c.Enclosing(send)
	if stmt := c.goOf(f); stmt == nil || c.Parent(stmt) != c.Parent(c.start.Node) {
		return false
	}
	graph := c.Graph(f)
	return c.Parent(send) == f.Body && flow.Find(graph.Entry, flow.Returns, flow.Is(graph.At(send))) == nil
}

// stopsReading reports whether receive is all that reads a channel, in a loop that can return while the goroutine has more to send.
func (c *inquiry) stopsReading(receive op) bool {
	ranging, ranges := c.Parent(receive.node).(*ast.RangeStmt)
	if (!ranges || ranging.X != c.start.Node) && (!c.isOnlySender(receive.place) || slices.ContainsFunc(c.Reads(receive.place.Var), func(read ast.Expr) bool {
		return !code.Within(read, receive.node) && !code.Within(read, c.start.Node)
	})) {
		return false
	}
	if ranges {
		head := c.graph.Head(ranging)
		return head != nil && len(head.Next) > 0 && flow.Find(head.Next[0], flow.Returns, flow.Is(head)) != nil
	}
	loop := c.LoopAround(receive.node)
	if loop == nil || receive.depth > 0 || code.Within(c.start.Node, loop) {
		return false
	}
	// A lone sender may stop after the failure that it reports, but the others do not.
	head := c.graph.Head(loop)
	return flow.Find(head, func(step *flow.Step) bool {
		ret := step.Return()
		return ret != nil && (c.start.loop != nil && c.isOnError(ret) && c.branchesAround(ret, loop) == 1 || c.isOnCancel(ret))
	}, flow.Outside(loop)) != nil
}

// isOnCancel reports whether stmt stands in the select case for the end of a context.
func (b *builder) isOnCancel(stmt ast.Stmt) bool {
	clause, ok := b.Parent(stmt).(*ast.CommClause)
	if !ok {
		return false
	}
	done := callIn(receivedFrom(clause.Comm))
	return done != nil && code.PackagePath(b.Callee(done)) == "context"
}

// abandons reports whether one of joins is a select case beside a time-out.
func (c *inquiry) abandons(joins []op) bool {
	return slices.ContainsFunc(joins, func(o op) bool { return c.hasTimeoutBeside(o, false) })
}

// failureEnds reports whether loop goes round only if the start, a call, returns no error.
func (c *inquiry) failureEnds(loop ast.Stmt) bool {
	tests := func(step *flow.Step) bool {
		cond, ok := step.Node.(ast.Expr)
		return ok && len(step.Next) == 2 && c.FailedCall(cond) == c.start.Node
	}
	head := c.graph.Head(loop)
	test := flow.Find(c.step, tests, flow.Is(head))
	return test != nil && !flow.MayFind(test.Next[0], flow.Is(head), flow.Outside(loop))
}

// hasTimeoutBeside reports whether o is a select case beside a time-out, or if so asked, beside any context.
func (c *inquiry) hasTimeoutBeside(o op, orContext bool) bool {
	for parent := range c.Ancestors(o.node) {
		if choice, ok := parent.(*ast.SelectStmt); ok && o.is(isSelected) && o.depth == 0 && !code.Within(c.start.Node, choice) {
			return slices.ContainsFunc(choice.Body.List, func(clause ast.Stmt) bool {
				channel := receivedFrom(clause.(*ast.CommClause).Comm)
				return c.isTimeout(channel) || orContext && isDone(channel)
			})
		}
	}
	return false
}

func (c *inquiry) isTimeout(channel ast.Expr) bool {
	if channel == nil {
		return false
	}
	call, ok := ast.Unparen(channel).(*ast.CallExpr)
	if !ok || code.CalledName(call) != "Done" {
		field, isField := ast.Unparen(channel).(*ast.SelectorExpr)
		return c.isClock(channel) && (!isField || !code.IsNamed(c.TypeOf(field.X), "time", "Ticker"))
	}
	ctx := c.place(c.Receiver(call.Fun))
	return c.hasDeadline(ctx.Var) && !c.isOwner(ctx)
}

func setsDeadline(call *ast.CallExpr) bool {
	return hasWord(code.CalledName(call), "timeout", "deadline")
}
