package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A LibraryCall is a call that the catalog knows.
type LibraryCall struct {
	Call    *ast.CallExpr
	Row     *catalog.Row
	Callee  *types.Func
	Subject code.Ref // the pool, limiter or container
	shift   int      // 1 if the receiver is written as the first argument
}

// arg returns an argument that the row names, or nil.
func (c *LibraryCall) arg(position catalog.Arg) ast.Expr {
	if i := int(position) + c.shift; position > 0 && i <= len(c.Call.Args) {
		return c.Call.Args[i-1]
	}
	return nil
}

// Name returns the function as the user wrote it.
func (c *LibraryCall) Name() string { return code.Text(c.Call.Fun) }

func (c *LibraryCall) runsTaskInline() bool {
	row := c.Row
	return row.Task != 0 && (row.Role == catalog.Label || row.Role == catalog.Callback && row.Repeat != catalog.EachEvent)
}

// findLibraryCalls starts from the package's names rather than its imports, as a
// library's value can arrive through any other package.
func (b *builder) findLibraryCalls() {
	var values []*ast.Ident
	for name := range b.Names {
		if !b.Options.Catalog.HasName(name) {
			continue
		}
		for _, ident := range b.Spelled(name) {
			switch fn, ok := b.Info.Uses[ident].(*types.Func); {
			case !ok || b.Options.Catalog.Lookup(fn) == nil:
			case b.CallOf(ident) != nil:
				b.addLibraryCall(ident, b.CallOf(ident))
			default:
				values = append(values, ident)
			}
		}
	}
	for _, ident := range values {
		for _, inv := range b.invocations(b.Whole(ident)) {
			if inv.direct && len(b.Trace(b.Ref(inv.call.Fun)).Origins) == 1 {
				b.addLibraryCall(ident, inv.call)
			}
		}
	}
	// What was traced so far did not know which calls pass their operand on.
	b.Forget()
	clear(b.paramUses)
	clear(b.invocationLists)
	slices.SortStableFunc(b.LibraryCalls, func(x, y *LibraryCall) int { return b.compare(x.Call, y.Call) })
}

func (b *builder) addLibraryCall(name *ast.Ident, call *ast.CallExpr) {
	fn, ok := b.Object(name).(*types.Func)
	if !ok {
		return
	}
	lib := &LibraryCall{Call: call, Row: b.Options.Catalog.Lookup(fn), Callee: fn}
	if sel, ok := b.Parent(name).(*ast.SelectorExpr); ok {
		lib.Subject = b.Receiver(sel)
		if s := b.Info.Selections[sel]; s != nil && s.Kind() == types.MethodExpr && len(call.Args) > 0 {
			lib.shift, lib.Subject = 1, b.Ref(call.Args[0])
		}
	}
	if subject := lib.arg(lib.Row.Subject); subject != nil {
		lib.Subject = b.Ref(subject)
	}
	b.libraryCalls[call] = lib
	b.LibraryCalls = append(b.LibraryCalls, lib)
}

// LibraryCall returns what the catalog knows of expr, if it is such a call, or nil.
func (m *Model) LibraryCall(expr ast.Node) *LibraryCall {
	call, _ := expr.(*ast.CallExpr)
	return m.libraryCalls[call]
}

func (b *builder) hasRole(expr ast.Node, roles ...catalog.Role) bool {
	lib := b.LibraryCall(expr)
	return lib != nil && slices.Contains(roles, lib.Row.Role)
}

// makes reports whether call is a library's constructor.
func (b *builder) makes(call *ast.CallExpr) bool {
	return b.hasRole(call, catalog.NewPool, catalog.NewLimiter, catalog.NewQueue)
}

// passedOn returns the operand that a builder method or a wrapper returns.
func (b *builder) passedOn(call *ast.CallExpr) (code.Ref, bool) {
	switch lib := b.libraryCalls[call]; {
	case lib == nil:
	case lib.Row.Role == catalog.Derive, lib.Row.Role == catalog.SetLimit:
		return lib.Subject, true
	case lib.Row.Repeat == catalog.OnlyOnce:
		return b.Ref(lib.arg(lib.Row.Task)), true
	}
	return code.Ref{}, false
}

// loops returns isLooped if the call runs until something ends it.
func (c *LibraryCall) loops() opFlag {
	if c.Row.Repeat == catalog.EachEvent || c.Row.Role == catalog.Wait {
		return isLooped
	}
	return 0
}
