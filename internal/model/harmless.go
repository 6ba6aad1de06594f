package model

import (
	"go/ast"
	"slices"
	"time"

	"github.com/poolvet/poolvet/internal/code"
)

// cannotPileUp reports whether the goroutine of s ends the process, or ends at once.
func (b *builder) cannotPileUp(s *Start) bool {
	stmt, ok := s.Node.(*ast.GoStmt)
	if !ok || s.leak != nil {
		return false
	}
	return b.NeverReturns(stmt.Call) || b.exits(stmt.Call) || s.task.isInstant() || b.runsCommand(s.task, "reboot", "halt", "poweroff", "shutdown") ||
		len(s.task.funcs) == 1 && b.bodyOf(s.task.funcs[0]).exits
}

func (b *builder) exits(call *ast.CallExpr) bool {
	name := code.CalledName(call)
	return (name == "Exit" || name == "Exec") && slices.Contains([]string{"os", "syscall"}, code.PackagePath(b.Callee(call)))
}

// isTeardown reports whether s only closes something, which happens once for each thing.
func (b *builder) isTeardown(s *Start) bool {
	stmt, ok := s.Node.(*ast.GoStmt)
	if !ok {
		return false
	}
	calls := []*ast.CallExpr{stmt.Call}
	if _, literal := stmt.Call.Fun.(*ast.FuncLit); literal && len(s.task.funcs) == 1 && !s.task.obedient {
		calls = slices.DeleteFunc(slices.Clone(s.task.funcs[0].Calls), func(call *ast.CallExpr) bool {
			return onlyLogs(call) || hasWord(code.CalledName(call), "lock", "unlock", "done")
		})
		if rest := slices.DeleteFunc(slices.Clone(calls), b.isSetUp); len(rest) == 1 && slices.Contains(shutdownNames, code.CalledName(rest[0])) {
			return true
		}
	}
	return len(calls) == 1 && hasWord(code.CalledName(calls[0]), "close", "stop", "shutdown", "cancel", "disconnect") && !closesChannel(calls[0])
}

var shutdownNames = []string{"Shutdown", "Stop", "GracefulStop"}

// isSetUp reports whether call only lets a reply go out before the work that follows, or sets or lifts its deadline.
func (b *builder) isSetUp(call *ast.CallExpr) bool {
	const moment = 5 * time.Second
	if code.PackagePath(b.Callee(call)) == "time" && code.CalledName(call) == "Sleep" {
		delay, known := b.Int(call.Args[0])
		return known && time.Duration(delay) <= moment && b.LoopAround(call) == nil
	}
	return code.PackagePath(b.Callee(call)) == "context" || code.IsNamed(b.TypeOf(call.Fun), "context", "CancelFunc")
}

func closesChannel(call *ast.CallExpr) bool {
	name, ok := call.Fun.(*ast.Ident)
	return ok && name.Name == "close"
}

// isAside reports whether the start is a teardown, or an optional hook, that only some events of loop lead to.
func (c *inquiry) isAside(loop ast.Stmt) bool {
	s := c.start
	branches := c.branchesAround(s.Node, loop)
	if branches > 0 && s.Teardown {
		return true
	}
	stmt, isGo := s.Node.(*ast.GoStmt)
	guard, isGuarded := c.Parent(c.Parent(s.Node)).(*ast.IfStmt)
	return isGo && isGuarded && branches > 1 && len(s.task.funcs) == 0 && c.testsForNil(guard.Cond, op{node: stmt.Call})
}
