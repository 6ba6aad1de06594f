package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// What the inventory and the fixes ask of the model, beyond what the rules do.

// Task returns the argument that the call runs, or nil.
func (c *LibraryCall) Task() ast.Expr { return c.arg(c.Row.Task) }

// Label returns the argument that is a name or holds one, or nil.
func (c *LibraryCall) Label() ast.Expr {
	if c.Row.Is(catalog.Configured) {
		return c.arg(1)
	}
	return c.arg(c.Row.Label)
}

// IsChannel reports whether the limiter is a channel, whose capacity is the limit.
func (l *Limit) IsChannel() bool { return l.take == opSend || l.take == opRecv }

// Lanes returns the array or slice of which the limiter is one element, picked for each start, or nil.
func (m *Model) Lanes(l *Limit) ast.Expr {
	if lane, ok := l.place.Expr.(*ast.IndexExpr); ok && m.Code.Constant(lane.Index) == nil {
		return lane.X
	}
	return nil
}

// IsLocal reports whether the limiter is a variable that a function declares.
func (l *Limit) IsLocal() bool { return l.place.Var != nil && l.place.Var.Kind() == types.LocalVar }

// IsBoundless reports whether the workers or the queue of p are known to have no limit.
func (p *Pool) IsBoundless() bool { return p.isBoundless() }

// Factors returns all the repetitions that multiply s, in its callee and in its own function, innermost first.
func (s *Start) Factors() []Repetition {
	factors := append([]Repetition{s.Each()}, s.rounds...)
	if !slices.Contains(s.rounds, s.Repeat) {
		factors = append(factors, s.Repeat)
	}
	factors = slices.DeleteFunc(factors, func(r Repetition) bool { return r.Frequency == Once })
	if len(factors) == 0 && s.Verdict == Pooled && s.Limit == nil && len(s.derived) > 0 {
		return s.derived[0].Factors() // its caller starts a fixed number of it
	}
	return factors
}

// Repeater returns the nearest call in this package that makes the goroutines of s grow, or nil.
func (s *Start) Repeater() *Start {
	for queue := slices.Clone(s.derived); len(queue) > 0; queue = queue[1:] {
		if queue[0].Verdict > Lone && queue[0].site != nil {
			return queue[0]
		}
		queue = append(queue, queue[0].derived...)
	}
	return nil
}

// MeetsOthers reports whether the task, or a function that it calls, waits for
// other goroutines or uses a channel besides the given one.
func (s *Start) MeetsOthers(besides code.Ref) bool {
	return slices.ContainsFunc(s.task.ops, func(o op) bool {
		return o.isAny(opWait, opSignal) || o.isAny(opSend, opRecv, opClose) && o.place.Var != besides.Var
	})
}
