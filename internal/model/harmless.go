package model

import (
	"go/ast"
	"go/constant"
	"path"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
)

// cannotPileUp reports whether the goroutine of s ends the process, or ends at once.
func (b *builder) cannotPileUp(s *Start) bool {
	stmt, ok := s.Node.(*ast.GoStmt)
	if !ok || s.leak != nil {
		return false
	}
	exits := func(call *ast.CallExpr) bool {
		name := code.CalledName(call)
		return (name == "Exit" || name == "Exec") && slices.Contains([]string{"os", "syscall"}, code.PackagePath(b.Callee(call)))
	}
	return b.NeverReturns(stmt.Call) || exits(stmt.Call) || s.task.isInstant() || b.runsCommand(s.task, "reboot", "halt", "poweroff", "shutdown") ||
		len(s.task.funcs) == 1 && slices.ContainsFunc(s.task.funcs[0].Calls, func(call *ast.CallExpr) bool { return exits(call) && !b.isConditional(call) })
}

// runsCommand reports whether t always runs a program, with one of words on its command line.
func (b *builder) runsCommand(t *task, words ...string) bool {
	isNamed := func(arg ast.Expr) bool {
		value := b.Constant(arg)
		return value != nil && value.Kind() == constant.String && slices.ContainsFunc(strings.Fields(constant.StringVal(value)), func(word string) bool {
			return slices.Contains(words, path.Base(word))
		})
	}
	return len(t.funcs) == 1 && slices.ContainsFunc(t.funcs[0].Calls, func(call *ast.CallExpr) bool {
		return hasWord(code.CalledName(call), "command") && code.PackagePath(b.Callee(call)) == "os/exec" &&
			slices.ContainsFunc(call.Args, isNamed) && b.gates(call, t.funcs[0].Node).areNone()
	})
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
			return onlyLogs(call) || hasWord(code.CalledName(call), "lock", "unlock", "done") || b.isSetUp(call)
		})
	}
	return len(calls) == 1 && hasWord(code.CalledName(calls[0]), "close", "stop", "shutdown", "cancel", "disconnect") && !closesChannel(calls[0])
}

// isSetUp reports whether call only delays the work that follows, or sets or lifts its deadline.
func (b *builder) isSetUp(call *ast.CallExpr) bool {
	_, deferred := b.Parent(call).(*ast.DeferStmt)
	return slices.Contains([]string{"time", "context"}, code.PackagePath(b.Callee(call))) || deferred && code.IsNamed(b.TypeOf(call.Fun), "context", "CancelFunc")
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
