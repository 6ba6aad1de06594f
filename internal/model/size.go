package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// An Excess is a way for a number of workers or items to have no real bound.
type Excess uint8

// The excesses.
const (
	NoExcess   Excess = iota
	Unlimited         // no limit at all
	Huge              // a constant above the threshold
	InputSized        // the length of the input
)

// A Size is a number of workers or items.
type Size struct {
	Expr   ast.Expr // nil if none is written
	At     ast.Node // where it is set
	Excess Excess
	Input  ast.Expr // for InputSized
}

// limitOf returns the expression that lib has for its limit, or nil.
func (b *builder) limitOf(lib *LibraryCall) ast.Expr {
	arg, field := lib.arg(lib.Row.Limit), lib.Row.LimitField
	switch {
	case field != "" && lib.Row.Limit == 0:
		return b.fieldsOf(lib.Subject)[field].expr
	case field != "" && arg != nil:
		if fields := b.fieldsOf(b.Ref(arg)); fields != nil && !fields[field].hidden && !lib.Call.Ellipsis.IsValid() {
			return fields[field].expr
		}
	}
	return arg
}

// constantOf returns the one constant that expr can be, through variables and calls.
func (b *builder) constantOf(expr ast.Expr) (int64, bool) {
	n, known := b.Int(expr)
	if !known && expr != nil {
		value := b.Trace(b.Ref(expr))
		varies := func(v *types.Var) bool { return len(b.Writes(v)) != 1 || v.IsField() }
		if !value.Open && len(value.Origins) == 1 && !slices.ContainsFunc(value.Vars, varies) {
			n, known = b.Int(value.Origins[0].Expr)
		}
	}
	if !known || n <= 0 && b.isScreened(expr) {
		return 0, false
	}
	return n, true
}

// isScreened reports whether the code compares number with a constant, as it
// does when zero stands for a default and never reaches the library.
func (b *builder) isScreened(number ast.Expr) bool {
	return slices.ContainsFunc(b.Terms(number), func(term types.Object) bool { return b.screensOf(term)[b.Enclosing(number)] }) ||
		slices.ContainsFunc(b.Trace(b.Ref(number)).Vars, func(v *types.Var) bool { return len(b.screensOf(v)) > 0 })
}

// screensOf returns the functions that compare obj with a constant.
func (b *builder) screensOf(obj types.Object) map[*code.Func]bool {
	return b.screens.of(obj, func() map[*code.Func]bool {
		screens := map[*code.Func]bool{}
		for _, read := range b.Reads(obj) {
			if test, ok := b.Parent(read).(*ast.BinaryExpr); ok && isComparison(test) && test.X == read && b.Constant(test.Y) != nil {
				screens[b.Enclosing(read)] = true
			}
		}
		return screens
	})
}

func isComparison(e *ast.BinaryExpr) bool { return e.Op.Precedence() == token.EQL.Precedence() }

// meaning returns what the library makes of the limit that lib is given.
func (b *builder) meaning(lib *LibraryCall) catalog.Meaning {
	limit := b.limitOf(lib)
	n, known := b.constantOf(limit)
	if !known && (limit != nil || lib.Row.Limit == 0) {
		return catalog.Bounded
	}
	meaning := lib.Row.Meaning(n, lib.Callee.Pkg())
	if meaning == catalog.Unlimited && slices.ContainsFunc(b.optionsOf(lib), func(option *LibraryCall) bool {
		return option != nil && option.Row.Is(catalog.NeedsLimit) && b.isTrue(option.arg(1))
	}) {
		return catalog.Invalid
	}
	return meaning
}

// sizeOf judges a number that is set at a node, where most is the largest real bound.
func (b *builder) sizeOf(number ast.Expr, at ast.Node, most int64) Size {
	size := Size{Expr: number, At: at}
	if n, known := b.constantOf(number); known && n > most {
		size.Excess = Huge
	}
	return size
}

func (b *builder) size(lib *LibraryCall, most int64) Size {
	size := b.sizeOf(b.limitOf(lib), lib.Call, most)
	if n, _ := b.constantOf(size.Expr); n >= effectivelyInfinite || b.meaning(lib) == catalog.Unlimited {
		size.Excess = Unlimited
	}
	return size
}

// effectivelyInfinite is math.MaxInt32, which libraries and their users write for no limit.
const effectivelyInfinite = 1<<31 - 1

func (b *builder) workers(lib *LibraryCall) Size {
	size := b.size(lib, b.Options.MaxWorkers)
	if size.Expr == nil || lib.Call.Ellipsis.IsValid() && !hasOptions(lib) {
		return size
	}
	items := lib.arg(lib.Row.Items)
	if size.Input = b.inputOf(size.Expr); size.Input != nil {
		size.Excess = InputSized
	} else if items != nil && b.Constant(items) == nil && b.Builtin(items) != "len" && code.Text(items) == code.Text(size.Expr) {
		size.Excess, size.Input = InputSized, items
	}
	if items != nil && size.Excess == Unlimited && b.Constant(items) != nil {
		size.Excess = NoExcess
	}
	return size
}

// IsPerElement reports whether s grows with a list that the code holds or works out, rather
// than with what its caller passes in. Most such lists are of peers or settings, and short.
func (m *Model) IsPerElement(s Size) bool {
	v := m.Code.Ref(s.Input).Var
	return s.Excess == InputSized && v != nil && !isParam(v)
}
