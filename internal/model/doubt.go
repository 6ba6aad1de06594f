package model

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// The model reports growth only if it can vouch for the way from an event to the
// start. Whatever lies on that way and might hide a bound adds doubt: conditions
// on the program's state, sheer size, and calls through interfaces. Thin wrappers
// add none, however many there are.
const (
	slightDoubt = 1
	mostDoubt   = 3
	tooDoubtful = 6 // for any kind of event

	thinCode, largeCode = 100, 230 // nodes, of which a line has about five
)

// tolerance returns the most doubt under which s, repeated by r, is still reported.
func tolerance(s *Start, r Repetition) int {
	switch r.Unit {
	case Connection:
		return tooDoubtful - 1
	case Tick, Signal, Round:
		// Load does not speed these up, and most are housekeeping or restarts.
		return slightDoubt
	case Recursion:
		if s.Limit != nil {
			return slightDoubt // with a limit on its breadth, a limit on its depth would be enough
		}
		return mostDoubt - 1 // in long functions it is mostly a retry
	}
	return mostDoubt
}

// isDoubtful reports whether too much lies between r, which repeats scope, and the start itself.
func (b *builder) isDoubtful(s *Start, scope ast.Node, r Repetition) bool {
	return b.doubtOf(s, scope) > tolerance(s, r)
}

// doubtOf weighs the way from the head of scope, a loop or a function, to the goroutine of s.
func (b *builder) doubtOf(s *Start, scope ast.Node) int {
	if call, ok := s.Node.(*ast.CallExpr); ok && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return b.Builtin(arg) == "recover" }) {
		return tooDoubtful // it acts only on a panic
	}
	gates := b.gates(s.Node, scope)
	// A ceiling on the program's state is a limit, unless the model has found its flaw.
	if s.Flaw.Kind == 0 && slices.ContainsFunc(gates.tests, func(cond ast.Expr) bool { return b.capsState(cond, s.Node, scope) }) {
		return tooDoubtful
	}
	doubt := b.weigh(gates, s.Node, scope)
	if s.leak == nil {
		return doubt
	}
	if b.isOnError(s.Node) {
		doubt += slightDoubt
	}
	// Wrappers are free only around a start that is sure to happen.
	if l := s.leak; l.doubt > slightDoubt || l.doubt > 0 && l.trail.length > 1 {
		doubt += slightDoubt
	}
	return doubt + s.leak.doubt + b.dispatchDoubt(s)
}

// doubtOn weighs the way from the head of scope to node.
func (b *builder) doubtOn(node, scope ast.Node) int {
	return b.weigh(b.gates(node, scope), node, scope)
}

func (b *builder) weigh(gates gates, node, scope ast.Node) (doubt int) {
	const freeBranches, freeFailures = 2, 2
	size := b.Size(scope)
	if gates.polls || b.branchesAround(node, scope) > freeBranches {
		return tooDoubtful
	}
	if size <= thinCode {
		return b.countOnState(gates.tests, scope, tooDoubtful)
	}
	if doubt = mostDoubt; size <= largeCode {
		doubt--
	}
	if b.countOnState(gates.tests, scope, 1) > 0 {
		return doubt + mostDoubt
	}
	if len(gates.failures) > freeFailures && b.countOnState(gates.failures, scope, freeFailures+1) > freeFailures {
		doubt += slightDoubt
	}
	return doubt
}

func (b *builder) dispatchDoubt(s *Start) int {
	const fewImplementations = 2
	call, ok := s.Node.(*ast.CallExpr)
	switch {
	case !ok:
	case code.IsAbstract(b.Callee(call)) && len(b.implementations(b.Callee(call))) > fewImplementations:
		return mostDoubt - 1
	case code.IsAbstract(b.Callee(call)), s.passed && b.libraryCalls[call] == nil:
		return slightDoubt
	}
	return 0
}
