package model

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// An OptionalLimit is a field of a settings struct, or a parameter of a constructor, whose zero switches a limit off.
type OptionalLimit struct {
	Owner, Name string // the struct and its field, or the function and its parameter
	Slot        int    // of the parameter, or 0
	User        string // the function that is passed the struct and tests it, or "" if a constructor stores it
	Where       string // the position of the test for zero
	IsQueue     bool   // it limits a backlog, not a group
}

// An UnsetLimit is a literal that leaves such a field out and is passed straight to a function, or a call that passes zero.
type UnsetLimit struct {
	Node ast.Node
	OptionalLimit
}

// findUnsetLimits runs after the backlogs have added their optional limits.
func (b *builder) findUnsetLimits() {
	for _, lib := range b.LibraryCalls {
		if lib.Row.Role != catalog.SetLimit {
			continue
		}
		guard, ok := b.Parent(b.Parent(b.Parent(lib.Call))).(*ast.IfStmt)
		if ok && guard.Else == nil && slices.ContainsFunc(b.poolsOf(lib.Subject), b.needsLimit) {
			b.noteOptional(guard.Cond, false)
		}
	}
	b.checkOptional(b.Types, b.optionalLimits)
	for _, pkg := range b.imported {
		if table := b.imports.tables[pkg.Path()]; table != nil {
			b.checkOptional(pkg, table.OptionalLimits)
		}
	}
}

// needsLimit reports whether group is fed in a loop that the code does not count, and has its limit set once.
func (b *builder) needsLimit(group *Pool) bool {
	if !group.IsGroup() || group.holder == nil {
		return false
	}
	settings := slices.DeleteFunc(slices.Clone(b.Reads(group.holder)), func(read ast.Expr) bool { return !b.hasRole(b.methodCall(read), catalog.SetLimit) })
	return len(settings) == 1 && slices.ContainsFunc(group.Submits, func(s *Start) bool {
		return s.loop != nil && b.repetition(s.loop, s.Node).Frequency > Fixed
	})
}

// noteOptionalLength records the limit of c, a queue that wakes a consumer, if its one test has the form limit > 0 && len(c) >= limit.
func (b *builder) noteOptionalLength(c *container) {
	if c.v == nil || len(c.adds) != 1 || b.Enclosing(c.adds[0]) == nil {
		return
	}
	tests := b.gates(c.adds[0], b.Enclosing(c.adds[0]).Node).tests
	bounds := slices.DeleteFunc(slices.Clone(b.Reads(c.v)), func(read ast.Expr) bool { return !b.isBound(c, read, 0) })
	for _, test := range tests {
		both, ok := test.(*ast.BinaryExpr)
		if !ok || both.Op != token.LAND || len(bounds) != 1 || !code.Within(bounds[0], both.Y) {
			continue
		}
		if b.wakes(c.adds[0]) {
			b.noteOptional(both.X, true)
		}
	}
}

// noteOptional records the field that cond, of the form field > 0, tests, unless the package gives it a default.
func (b *builder) noteOptional(cond ast.Expr, isQueue bool) {
	test, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if !ok || test.Op != token.GTR && test.Op != token.NEQ || !b.isZero(test.Y) {
		return
	}
	selector, ok := test.X.(*ast.SelectorExpr)
	if !ok {
		return
	}
	field, owner := b.Ref(selector).Var, catalog.TypeName(b.TypeOf(selector.X))
	if field == nil || owner == nil || owner.Pkg() != b.Types || slices.ContainsFunc(b.Writes(field), func(w code.Write) bool {
		_, inLiteral := w.Node.(*ast.KeyValueExpr)
		return !inLiteral
	}) {
		return
	}
	limit := OptionalLimit{Owner: owner.Name(), Name: field.Name(), Where: b.Where(test), IsQueue: isQueue}
	if writes := b.Writes(field); len(writes) == 1 && isParam(writes[0].Value.Var) && len(b.Writes(writes[0].Value.Var)) == 1 {
		param := writes[0].Value.Var
		if f := b.Enclosing(writes[0].Node); f.Obj != nil {
			limit.Owner, limit.Name, limit.Slot = f.Obj.Name(), param.Name(), f.Slot(param)
		}
	}
	if f := b.Enclosing(test).Outermost(); f.Obj != nil && f.Slot(b.Root(selector)) > code.ReceiverSlot {
		limit.User = f.Obj.Name()
	}
	b.optionalLimits = append(b.optionalLimits, limit)
}
