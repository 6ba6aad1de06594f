// Package dones finds the ways in which a task can miss its WaitGroup.Done.
package dones

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// A done is a mention of a group's Done method.
type done struct {
	sel   *ast.SelectorExpr
	group code.Ref
}

// An Index holds the mentions of Done in a package.
type Index struct {
	pkg   *code.Package
	own   map[*code.Func][]done
	adds  map[*code.Func][]*ast.CallExpr
	fixed map[*types.Var]bool // see isFixed
}

// New indexes pkg.
func New(pkg *code.Package) *Index {
	x := &Index{pkg: pkg, own: map[*code.Func][]done{}, adds: map[*code.Func][]*ast.CallExpr{}, fixed: map[*types.Var]bool{}}
	for _, name := range pkg.Spelled("Done") {
		if !x.isGroupMethod(name) {
			continue
		}
		if sel, ok := pkg.Parent(name).(*ast.SelectorExpr); ok {
			if group, f := pkg.Receiver(sel), pkg.Enclosing(sel); group.Var != nil && f != nil {
				x.own[f] = append(x.own[f], done{sel, group})
			}
		}
	}
	return x
}

// isGroupMethod reports whether name is a method of sync.WaitGroup, or of
// another type with its three methods.
func (x *Index) isGroupMethod(name *ast.Ident) bool {
	fn, ok := x.pkg.Info.Uses[name].(*types.Func)
	if !ok || fn.Signature().Recv() == nil || fn.Signature().Results().Len() > 0 {
		return false
	}
	t := fn.Signature().Recv().Type()
	done := x.pkg.Method(t, "Done")
	return done != nil && done.Signature().Params().Len() == 0 && x.pkg.Method(t, "Add") != nil && x.pkg.Method(t, "Wait") != nil
}

// addsIn returns the calls of Add in f, near node, on a group that may be the given one.
func (x *Index) addsIn(f *code.Func, node ast.Node, group code.Ref) []*ast.CallExpr {
	adds, known := x.adds[f]
	if !known && f != nil {
		for _, call := range f.Calls {
			if sel, ok := call.Fun.(*ast.SelectorExpr); ok && sel.Sel.Name == "Add" && len(call.Args) == 1 && x.isGroupMethod(sel.Sel) {
				adds = append(adds, call)
			}
		}
		x.adds[f] = adds
	}
	const near = 8
	i := len(adds) - len(code.From(adds, node.Pos(), func(add *ast.CallExpr) ast.Node { return add }))
	return slices.DeleteFunc(slices.Clone(adds[max(0, i-near):min(i+near, len(adds))]), func(add *ast.CallExpr) bool {
		return !x.pkg.Trace(x.pkg.Receiver(add.Fun)).Shares(x.pkg.Trace(group))
	})
}

// Debts returns what task owes to wait groups when launch starts it. A task that
// only wraps the call of another function has that function's debts.
func (x *Index) Debts(launch ast.Node, task *code.Func) (debts []*Debt) {
	if len(x.own) == 0 {
		return nil
	}
	if debts = x.debtsOf(launch, task); debts != nil {
		return debts
	}
	for _, stmt := range task.Body.List {
		if plain, ok := stmt.(*ast.ExprStmt); ok && code.StatementCall(plain) != nil {
			if callee := x.pkg.Declared(x.pkg.Callee(code.StatementCall(plain))); callee != nil {
				debts = append(debts, x.debtsOf(launch, callee)...)
			}
		}
	}
	return debts
}

// Presumed returns the debts of functions that are tasks by their form, though
// their launch is out of sight: an exported function that is handed its group,
// and a literal that is passed on after an Add.
func (x *Index) Presumed() (debts []*Debt) {
	for _, f := range x.pkg.Funcs {
		if len(x.own[f]) == 0 || f.Sig.Results().Len() > 0 {
			continue
		}
		call, passed := x.pkg.Parent(f.Node).(*ast.CallExpr)
		switch {
		case f.Obj != nil && f.Obj.Exported():
			debts = append(debts, slices.DeleteFunc(x.debtsOf(f.Node, f), func(d *Debt) bool { return f.Slot(d.Group.Var) <= code.ReceiverSlot })...)
		case passed && call.Fun != f.Node && f.Sig.Params().Len() == 0:
			debts = append(debts, slices.DeleteFunc(x.debtsOf(call, f), func(d *Debt) bool { return len(x.addsIn(f.Parent, call, d.Group)) == 0 })...)
		}
	}
	for _, debt := range debts {
		debt.presumed = true
	}
	return debts
}

func (x *Index) debtsOf(launch ast.Node, task *code.Func) (debts []*Debt) {
	dones := slices.Clone(x.own[task])
	for _, call := range task.Calls {
		if literal, ok := call.Fun.(*ast.FuncLit); ok && isDefer(x.pkg.Parent(call)) {
			dones = append(dones, x.own[x.pkg.FuncAt(literal)]...)
		}
	}
	byPath := map[code.Path]*Debt{}
	for _, d := range dones {
		call := x.pkg.CallOf(d.sel)
		if call == nil {
			continue
		}
		path := x.pkg.OwnerPath(d.sel)
		if byPath[path] == nil {
			byPath[path] = &Debt{Index: x, Group: d.group, Task: task, launch: launch, path: path}
			debts = append(debts, byPath[path])
		}
		byPath[path].calls = append(byPath[path].calls, call)
	}
	return slices.DeleteFunc(debts, func(d *Debt) bool { return !d.owed() })
}
