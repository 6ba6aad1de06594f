package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// longestCycle is how many calls may lie between a function and its own. Longer
// cycles are mostly restarts and reconnects, which do not multiply.
const longestCycle = 2

// leadsTo reports whether running from calls target, or is it.
func (b *builder) leadsTo(from, target *code.Func) bool {
	if from == target {
		return true
	}
	return b.reached.of(from, func() map[*code.Func]bool {
		reached := map[*code.Func]bool{}
		b.reachable(from, longestCycle-1, func(call *ast.CallExpr, _ []*ast.CallExpr) {
			if b.isStatic(call.Fun) {
				for _, f := range b.functions(call.Fun) {
					reached[f] = true
				}
			}
		})
		return reached
	})[target]
}

// isStatic reports whether function is named outright. A call through an
// interface that comes back to its own type is a composite, and goes to other values.
func (b *builder) isStatic(function ast.Expr) bool {
	if fn := b.Named(function); fn != nil {
		return !code.IsAbstract(fn)
	}
	v := b.Ref(function).Var
	definition, _ := b.Definition(v)
	return b.FuncAt(ast.Unparen(function)) != nil || code.IsLocal(v) && !code.IsAbstract(b.Named(definition.Expr))
}

// isRecursive reports whether the goroutine runs the function that starts it.
func (c *inquiry) isRecursive() bool {
	return !c.start.task.dynamic && slices.ContainsFunc(c.start.task.funcs, func(f *code.Func) bool { return c.leadsTo(f, c.start.Func) })
}

// recursion reports whether the start's function runs itself more than once
// while the goroutine is alive. A function that merely restarts itself does not.
func (c *inquiry) recursion() (Repetition, bool) {
	s := c.start
	r := perEvent(Recursion, "of "+c.funcName(s.Func))
	if s.leak != nil && s.leak.launches == code.NoSlot || s.Repeat.Frequency == PerEvent {
		return r, false
	}
	// A service that comes back to its starter is reconfiguring, not dividing work.
	through := c.isRecursive() && (s.Repeat.Frequency == Fixed || !slices.ContainsFunc(s.task.ops, func(o op) bool {
		return serves(o) && o.is(isSelected|isTimer)
	}))
	if !through && (!s.Outlives || s.task.lasting) {
		return r, false
	}
	if through && s.loop != nil && (s.Repeat.Frequency > Fixed || s.Limit != nil) {
		return r, true
	} else if !c.mayWalk(s.Func) {
		return r, false
	}
	branches := 0
	if through {
		branches++
		if s.loop != nil {
			branches++
		}
	}
	for _, call := range c.recursiveCalls(s.Func) {
		step := c.graph.At(call)
		// A call with constants alone asks for one particular thing, and divides nothing.
		if step == nil || code.Within(call, s.Node) || len(call.Args) > 0 && !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
			return c.Info.Types[arg].Value == nil && !c.Info.Types[arg].IsNil()
		}) {
			continue
		}
		if branches >= 2 {
			break
		} else if loops := c.loopsAround(call); len(loops) > 0 && c.repetition(loops[0], call).Frequency == PerElement {
			branches += 2
		} else if step == c.step || flow.Find(c.step, flow.Is(step), flow.Never) != nil || flow.Find(step, flow.Is(c.step), flow.Never) != nil {
			branches++
		}
	}
	return r, branches >= 2 && !c.isDepthLimited()
}

// recursiveCalls returns the calls of f that are written in f.
func (b *builder) recursiveCalls(f *code.Func) []*ast.CallExpr {
	calls, _ := b.Callers(f)
	return slices.DeleteFunc(slices.Clone(calls), func(call *ast.CallExpr) bool { return !code.Within(call, f.Body) })
}

// isDepthLimited reports whether a depth, or a switch that deeper calls can turn off, decides the start.
func (c *inquiry) isDepthLimited() bool {
	approach := c.graph.Approach(nil, c.step)
	return c.start.Repeat.Frequency <= Fixed && slices.ContainsFunc(c.opsNear(c.start.Func, c.start.Func.Body, c.start.Node), func(o op) bool {
		if o.depth > 0 {
			return false
		}
		v := o.place.Var
		limits := o.kind == opCompare && v != nil && (hasWord(v.Name(), "depth", "level") || c.isStepped(v)) ||
			o.kind == opCheck && v != nil && code.IsBasic(v.Type(), types.IsBoolean)
		guard, _ := c.Parent(o.node).(*ast.IfStmt)
		return limits && (approach.Decides(c.graph.At(o.node)) || guard != nil && code.Within(c.start.Node, guard))
	})
}

// isStepped reports whether each recursive call passes on the parameter v, changed by a constant.
func (c *inquiry) isStepped(v *types.Var) bool {
	slot := c.start.Func.Slot(v)
	calls, _ := c.Callers(c.start.Func)
	return slot > code.ReceiverSlot && slices.ContainsFunc(calls, func(call *ast.CallExpr) bool {
		if !code.Within(call, c.start.Node) {
			return false
		}
		step, ok := c.Arg(call, slot).Expr.(*ast.BinaryExpr)
		return ok && c.Ref(step.X).Var == v && c.Constant(step.Y) != nil
	})
}

// funcName names f in a message.
func (b *builder) funcName(f *code.Func) string {
	if literal, ok := f.Node.(*ast.FuncLit); ok {
		if holder := b.Holder(literal, 0); holder != nil {
			return holder.Name()
		}
		if f = f.Outermost(); f.Obj == nil {
			return "a function literal"
		}
	}
	return f.Obj.Name()
}
