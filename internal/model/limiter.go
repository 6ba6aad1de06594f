package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// A LimitKind is a way to hold the number of goroutines.
type LimitKind uint8

// The kinds of limit.
const (
	Token    LimitKind = iota + 1 // of a channel or a semaphore
	Counter                       // compared with a bound
	Flag                          // or a lock: one at a time
	Batch                         // a wait after each batch
	InPool                        // a library's pool or group
	Listener                      // accepts a limited number of connections
	Prefetch                      // a broker delivers a limited number of messages at a time
	Declared                      // by a bounded directive
)

// A Limit is what holds the number of a start's goroutines.
type Limit struct {
	Kind LimitKind
	Name string   // the limiter, in the user's words
	Size ast.Expr // nil where it is not in sight
	// IsWeighed is set if tokens are taken by a weight, such as bytes, so that Size does not count goroutines.
	IsWeighed bool
	place     place
	take      opKind
	// hasSecond is set if it is part of an object, and a limit outside that object holds too.
	hasSecond bool
}

// A round is the part of a function, or of one turn of a loop, that bears on a start.
type round struct {
	*inquiry
	scope    ast.Node // the loop, or the function
	loop     ast.Stmt
	ops      []op
	approach *flow.Approach
}

// limiter returns what holds the start in each round of loop, or for nil in
// each call of its function. Where that is nothing, it notes what seemed to.
func (c *inquiry) limiter(loop ast.Stmt) *Limit {
	r := &round{inquiry: c, scope: c.start.Func.Node, loop: loop}
	if loop != nil {
		r.scope = loop
	}
	if limit := r.poolLimit(); limit != nil {
		return limit
	}
	r.ops = c.near(r.scope, func(o op) bool { return !o.isAny(opCall, opBlock) && !code.Within(o.node, c.start.Node) })
	if len(r.ops) > 0 || hasKind(c.start.task.ops, opRelease) {
		r.approach = c.graph.Approach(loop, c.step)
	}
	limit := r.firstLimit()
	if limit == nil {
		r.noteLookalike()
		return nil
	}
	limit.hasSecond = r.hasSecondLimit(limit)
	c.start.Flaw = Flaw{}
	return limit
}

func (r *round) firstLimit() *Limit {
	for _, find := range []func() *Limit{r.token, r.permit, r.counter, r.batch, r.flag, r.replacement, r.succession, r.slot, r.backpressure, r.turnedAway, r.listener, r.prefetch} {
		if limit := find(); limit != nil {
			return limit
		}
	}
	return nil
}

func (r *round) poolLimit() *Limit {
	s := r.start
	if s.leak != nil || len(s.Pools) == 0 && (s.Lib == nil || s.Lib.Row.Role != catalog.Submit) {
		return nil
	}
	limit := &Limit{Kind: InPool}
	if s.Lib != nil {
		limit.Name, limit.place = s.Lib.Subject.String(), r.place(s.Lib.Subject)
	}
	for _, pool := range s.Pools {
		if pool.isBoundless() && (s.Lib == nil || !s.Lib.Row.Is(catalog.Synchronous)) {
			return nil
		}
		// Only a plain group leaves work behind: a pool that is not stopped is a leak of its own.
		if limit.Size = pool.Workers.Expr; !pool.Row.Is(catalog.Group) && !r.isRecursive() {
			limit.place = place{}
		}
	}
	return limit
}

// nearest returns those of ops, which are alike and in source order, that are closest to the start.
func (r *round) nearest(ops []op) []op {
	at := len(ops) - len(code.From(ops, r.start.Node.Pos(), func(o op) ast.Node { return o.node }))
	return ops[max(0, at-mostAlike):min(len(ops), at+mostAlike)]
}

// candidates returns the ops of those kinds that precede the start: of many that are alike, the last few.
func (r *round) candidates(kinds ...opKind) (found []op) {
	for _, o := range slices.Backward(r.ops) {
		if !o.isAny(kinds...) || !r.precedes(o) {
			continue
		}
		alike := 0
		for _, later := range found {
			if later.kind == o.kind && later.flags == o.flags && later.place.Var == o.place.Var && later.place.key == o.place.key {
				alike++
			}
		}
		if alike < mostAlike {
			found = append(found, o)
		}
	}
	slices.Reverse(found)
	return found
}

// precedes reports whether o can happen on the way to the start.
func (r *round) precedes(o op) bool {
	return !o.is(isDeferred) && r.approach.Has(r.graph.At(o.node))
}

// isHeeded reports whether the outcome of o decides if the start is reached.
func (r *round) isHeeded(o op) bool {
	if o.depth > 0 && o.isAny(opCheck, opCompare) && !o.is(isDecisive|isTry|isAwaited) {
		return false
	}
	if o.is(isAwaited) || r.approach.Decides(r.graph.At(o.node)) {
		return true
	}
	if o.kind == opCompare && o.depth == 0 {
		_, decides := r.startsIf(o.node)
		return decides
	}
	call, ok := o.node.(*ast.CallExpr)
	if !ok {
		return false
	}
	for result := range 3 {
		if v := r.Holder(call, result); code.IsLocal(v) && slices.ContainsFunc(r.Reads(v), func(read ast.Expr) bool {
			return read.Pos() > call.Pos() && r.approach.Decides(r.graph.At(read))
		}) {
			return true
		}
	}
	return false
}

// isRanged reports whether each round of the loop has its own v. A number in the header of a loop that does not count is carried on.
func (r *round) isRanged(v *types.Var) bool {
	if loop, ok := r.loop.(*ast.ForStmt); ok && isCopied(v) && (loop.Cond == nil || loop.Post == nil) {
		return r.DeclaredIn(v, loop.Body)
	}
	return v != nil && r.loop != nil && r.DeclaredIn(v, r.loop)
}

// isShared reports whether all rounds have the same p.
func (r *round) isShared(p place) bool { return !r.isRanged(p.root) && !r.madeIn(p, r.scope) }
