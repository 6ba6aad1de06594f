package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// checkFeeders finds code that waits for room in the channel of take, while the workers wait for that code.
func (n nesting) checkFeeders(s *Start, take op) {
	const mostUses = 64
	if len(n.Uses(take.place.Var)) > mostUses {
		return
	}
	for _, read := range n.Reads(take.place.Var) {
		send, ok := n.Parent(read).(*ast.SendStmt)
		if !ok || send.Chan != read || !n.hasNoWayOut(send) || n.mayKnowRoom(send) {
			continue
		}
		if lock := n.sharedLock(send, take); lock != "" {
			n.addDeadlock(Deadlock{Node: send, Kind: SubmitsUnderLock, Pool: code.Text(read), Lock: lock})
		} else if results, ok := n.unreadResults(s, send); ok {
			n.addDeadlock(Deadlock{Node: send, Kind: FeedsBeforeReading, Pool: code.Text(read), Channel: results.String()})
		}
	}
}

// mayKnowRoom reports whether send hangs on a comparison of numbers, which may count the jobs under way.
func (b *builder) mayKnowRoom(send *ast.SendStmt) bool {
	return slices.ContainsFunc(b.gates(send, b.Enclosing(send).Node).tests, func(cond ast.Expr) bool {
		return hasKind(b.opsIn(b.Enclosing(send), cond), opCompare)
	})
}

// sharedLock names a lock that send holds, and that the worker takes for its jobs, or returns "".
func (n nesting) sharedLock(send *ast.SendStmt, take op) string {
	if !hasKind(n.scan(n.Enclosing(send)).ops, opLock) {
		return ""
	}
	for _, held := range n.Locks().Held(send) {
		// A field is the same lock if each side reaches it through the owner of the channel.
		if !held.Shared && (!held.Var.IsField() || held.Path.Root == n.Root(send.Chan)) && slices.ContainsFunc(n.ops(n.task), func(o op) bool {
			return o.kind == opLock && o.is(isLooped) && !o.is(isTry) && o.place.Var == held.Var && (!held.Var.IsField() || o.place.root == take.place.root)
		}) {
			return held.String()
		}
	}
	return ""
}

// unreadResults returns a channel that the workers of s fill, and that only the loop of send, or what follows it, empties.
func (n nesting) unreadResults(s *Start, send *ast.SendStmt) (place, bool) {
	loop := n.LoopAround(send)
	if loop == nil || n.Enclosing(send) != s.Func || n.repetition(loop, send).Frequency <= Fixed {
		return place{}, false
	}
	for _, report := range n.scan(n.task).ops {
		stmt, ok := report.node.(*ast.SendStmt)
		if !ok || !report.is(isLooped) || !n.hasNoWayOut(stmt) || n.isOnError(stmt) || !code.IsLocal(report.place.Var) || !n.madeIn(report.place, s.Func.Node) {
			continue
		}
		if size, _ := n.capacity(report.place); (size == nil || n.Constant(size) != nil && n.gates(stmt, n.LoopAround(stmt)).areNone()) && n.isReadOnlyAfter(report.place, send, loop) {
			return report.place, true
		}
	}
	return place{}, false
}

// isReadOnlyAfter reports whether the goroutine of send alone receives from results: after loop, or in another case of the select around send.
func (b *builder) isReadOnlyAfter(results place, send *ast.SendStmt, loop ast.Stmt) (read bool) {
	for _, use := range b.Reads(results.Var) {
		switch parent := b.Parent(use).(type) {
		case *ast.SendStmt:
		case *ast.UnaryExpr, *ast.RangeStmt:
			isOtherCase := b.selectFlags(parent) == isSelected && b.isCaseBeside(parent, send) && b.selectFlags(send) == 0 && !b.isSwitched(b.arrivalAt(send, loop), loop)
			if read = b.Enclosing(use) == b.Enclosing(send) && (use.Pos() > loop.End() || isOtherCase); !read {
				return false
			}
		default:
			if call, ok := parent.(*ast.CallExpr); !ok || b.Builtin(call) != "close" {
				return false
			}
		}
	}
	return read
}
