package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A callee is a function that a call may reach: its body, or else its summary.
type callee struct {
	fn       *code.Func
	summary  *FuncSummary
	receiver code.Ref // of a method value
}

// mostCallees is how many functions a call may reach and still say something about it.
const mostCallees = 6

// callees returns the known functions that the value of function may be.
func (b *builder) callees(function ast.Expr) (found []callee) {
	if function == nil {
		return nil
	}
	if f := b.FuncAt(ast.Unparen(function)); f != nil {
		return []callee{{fn: f}}
	}
	if fn := b.Named(function); fn != nil {
		return b.bodies(fn, b.Receiver(b.Strip(function)))
	}
	for _, origin := range b.Trace(b.Ref(function)).Origins {
		if call, ok := origin.Expr.(*ast.CallExpr); ok {
			if summary := b.imports.find(b.Callee(call)); summary != nil && summary.Result != nil {
				found = append(found, callee{summary: summary.Result})
			}
		} else if b.FuncAt(origin.Expr) != nil || b.Named(origin.Expr) != nil {
			found = append(found, b.callees(origin.Expr)...)
		}
	}
	if len(found) > mostCallees {
		return nil
	}
	return found
}

// bodies returns fn, or its visible implementations if it is abstract.
func (b *builder) bodies(fn *types.Func, receiver code.Ref) (found []callee) {
	if b.Options.Catalog.Lookup(fn) != nil {
		return nil
	}
	if f := b.Declared(fn); f != nil {
		return []callee{{fn: f, receiver: receiver}}
	}
	if summary := b.imports.find(fn); summary != nil {
		found = append(found, callee{summary: summary, receiver: receiver})
	}
	if code.IsAbstract(fn) {
		for _, method := range b.implementations(fn) {
			found = append(found, b.bodies(method, receiver)...)
		}
	}
	if len(found) > mostCallees {
		return nil
	}
	return found
}

// implementations returns the methods, here and in direct imports, that an
// interface's method may be. Only the project's own interfaces count: nothing
// follows from the fact that some type has a Write or a Close.
func (b *builder) implementations(abstract *types.Func) []*types.Func {
	return b.implementers.of(abstract, func() (methods []*types.Func) {
		if !b.imports.isFirstParty(abstract.Pkg()) {
			return nil
		}
		for _, method := range slices.Concat(b.methodsNamed(abstract.Name()), b.imports.methodsNamed(abstract.Name())) {
			if implements(method, abstract) {
				methods = append(methods, method)
			}
		}
		return methods
	})
}

func (b *builder) methodsNamed(name string) []*types.Func {
	if b.methods == nil {
		b.methods = map[string][]*types.Func{}
		for _, f := range b.Funcs {
			if f.Obj != nil && f.Sig.Recv() != nil {
				b.methods[f.Obj.Name()] = append(b.methods[f.Obj.Name()], f.Obj)
			}
		}
	}
	return b.methods[name]
}

// implements reports whether the type of method has the interface that declares abstract.
func implements(method, abstract *types.Func) bool {
	owner := catalog.TypeName(method.Signature().Recv().Type())
	contract, ok := abstract.Signature().Recv().Type().Underlying().(*types.Interface)
	return ok && owner != nil && !code.IsAbstract(method) && types.Implements(types.NewPointer(owner.Type()), contract)
}

// mayHold reports whether the interface value receiver can hold the type of method.
func (b *builder) mayHold(receiver code.Ref, method *types.Func) bool {
	value := b.Trace(receiver)
	owner := catalog.TypeName(method.Signature().Recv().Type())
	return value.Open || len(value.Origins) == 0 || slices.ContainsFunc(value.Origins, func(origin code.Ref) bool {
		t := b.TypeOf(origin.Expr)
		_, several := t.(*types.Tuple)
		return several || types.IsInterface(t) || catalog.TypeName(t) == owner || b.Method(t, method.Name()) == method
	})
}

// functions returns the bodies in this package that the value of function may be.
func (b *builder) functions(function ast.Expr) (funcs []*code.Func) {
	for _, c := range b.callees(function) {
		if c.fn != nil {
			funcs = append(funcs, c.fn)
		}
	}
	return funcs
}

// reachable calls visit for each call that f makes on its own goroutine, and for
// those of its callees to the given depth. path holds the calls that lead there.
func (b *builder) reachable(f *code.Func, depth int, visit func(call *ast.CallExpr, path []*ast.CallExpr)) {
	const mostFuncs = 40
	seen := map[*code.Func]bool{f: true}
	type stop struct {
		fn   *code.Func
		path []*ast.CallExpr
	}
	for queue := []stop{{fn: f}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if !b.mayWalk(at.fn) {
			continue
		}
		for _, call := range at.fn.Calls {
			if b.launched[call] {
				continue
			}
			visit(call, at.path)
			if len(at.path) == depth || len(seen) > mostFuncs {
				continue
			}
			function := call.Fun
			if lib := b.libraryCalls[call]; lib != nil && lib.runsTaskInline() {
				function = lib.arg(lib.Row.Task)
			} else if code.IsAbstract(b.Callee(call)) {
				continue
			}
			if next := b.functions(function); len(next) == 1 && !seen[next[0]] {
				seen[next[0]] = true
				queue = append(queue, stop{next[0], append(slices.Clip(at.path), call)})
			}
		}
	}
}

// climb calls visit for node, and while visit agrees, for the calls that lead to it on the same goroutine.
func (b *builder) climb(node ast.Node, visit func(at ast.Node, in *code.Func, depth int) bool) {
	const farthestCaller, mostCalls = 4, 60
	type stop struct {
		node  ast.Node
		depth int
	}
	seen := map[*code.Func]bool{}
	for queue, calls := []stop{{node, 0}}, 0; len(queue) > 0 && calls < mostCalls; queue, calls = queue[1:], calls+1 {
		at := queue[0]
		f := b.Enclosing(at.node)
		if f == nil || !b.mayWalk(f) || !visit(at.node, f, at.depth) || seen[f] || at.depth == farthestCaller {
			continue
		}
		seen[f] = true
		for _, inv := range b.pursue(f).found {
			if !inv.use.Launched {
				queue = append(queue, stop{inv.call, at.depth + 1})
			}
		}
	}
}
