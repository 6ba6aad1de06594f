package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// dispatched recognises the loop that both fills and empties a backlog: it adds
// what one case of a select receives, and offers items in another case or
// starts a goroutine for them. A loop that does the work itself holds its senders back.
func (b *builder) dispatched(c *container, add ast.Node, loop ast.Stmt) (Repetition, bool) {
	arrival := b.arrivalAt(add, loop)
	if arrival == nil {
		return Repetition{}, false
	}
	offers := slices.ContainsFunc(b.Parent(arrival).(*ast.BlockStmt).List, func(stmt ast.Stmt) bool {
		_, sends := stmt.(*ast.CommClause).Comm.(*ast.SendStmt)
		return sends
	})
	input := b.placeOf(receivedFrom(arrival.Comm))
	hands := !b.isClock(receivedFrom(arrival.Comm)) && b.startsIn(loop) && !slices.ContainsFunc(b.Starts, func(s *Start) bool {
		return code.Within(s.Node, loop) && (s.Verdict != Pooled || b.has(s.task.ops, input, opSend))
	})
	return b.received(receivedFrom(arrival.Comm)), (offers || hands) && !b.isSwitched(arrival, loop) && len(c.removes) > 0
}

// arrivalAt returns the innermost select case of loop that receives and holds node, or nil.
func (b *builder) arrivalAt(node ast.Node, loop ast.Stmt) *ast.CommClause {
	for parent := range b.Ancestors(node) {
		if clause, ok := parent.(*ast.CommClause); ok && receivedFrom(clause.Comm) != nil && code.Within(clause, loop) {
			return clause
		}
	}
	return nil
}

// isSwitched reports whether loop turns the channel of arrival off at times, which is back-pressure.
func (b *builder) isSwitched(arrival *ast.CommClause, loop ast.Stmt) bool {
	if arrival == nil {
		return false
	}
	input := b.placeOf(receivedFrom(arrival.Comm)).Var
	return code.IsLocal(input) && slices.ContainsFunc(b.Writes(input), func(w code.Write) bool {
		return code.Within(w.Node, loop) && w.Kind == code.Assigned && !code.Within(w.Node, arrival) && b.Parent(w.Node) != loopBody(loop)
	})
}
