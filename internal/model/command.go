package model

import (
	"go/ast"
	"go/constant"
	"path"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
)

// commandWrappers come before the word that says what a command line does.
var commandWrappers = strings.Fields("sudo setsid nohup sh bash -c systemctl")

// runsCommand reports whether t always runs a constant command line that does one of verbs on this machine.
func (b *builder) runsCommand(t *task, verbs ...string) bool {
	return len(t.funcs) == 1 && slices.Contains(verbs, b.bodyOf(t.funcs[0]).command)
}

// commandOf returns the verb of the last command that f always runs, or "".
func (b *builder) commandOf(f *code.Func) string {
	for _, call := range slices.Backward(f.Calls) {
		if hasWord(code.CalledName(call), "command") && code.PackagePath(b.Callee(call)) == "os/exec" && b.gates(call, f.Node).areNone() {
			return b.verbOf(call)
		}
	}
	return ""
}

// verbOf returns what the command line of call does, or "" if it is not constant.
func (b *builder) verbOf(call *ast.CallExpr) string {
	var words []string
	for _, arg := range call.Args {
		if value := b.Constant(arg); value != nil && value.Kind() == constant.String {
			words = append(words, strings.Fields(constant.StringVal(value))...)
		} else if !code.IsContext(b.TypeOf(arg)) {
			return ""
		}
	}
	for _, word := range words {
		if !slices.Contains(commandWrappers, path.Base(word)) {
			return path.Base(word)
		}
	}
	return ""
}
