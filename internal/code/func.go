package code

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/flow"
)

// A Func is a function with a body: a declaration or a literal.
type Func struct {
	Node   ast.Node
	Body   *ast.BlockStmt
	Sig    *types.Signature
	Obj    *types.Func     // nil for a literal
	Parent *Func           // the function around a literal
	Calls  []*ast.CallExpr // those of its own body, not of literals in it
	Sends  bool            // its own body has a send statement

	literals []*Func // those directly in it
	entries  []entry // of its body, with the literals'
	span     int     // the number of entries of Node
	graph    *flow.Graph
	callers  *callers
	returned [][]Ref
}

func (p *Package) addFunc(node ast.Node, parent *Func) *Func {
	f := &Func{Node: node, Parent: parent}
	switch n := node.(type) {
	case *ast.FuncDecl:
		if f.Obj, _ = p.Info.Defs[n.Name].(*types.Func); f.Obj == nil || n.Body == nil {
			return nil
		}
		f.Body, f.Sig = n.Body, f.Obj.Signature()
		p.declared[f.Obj] = f
	case *ast.FuncLit:
		if f.Sig, _ = p.Info.TypeOf(n).(*types.Signature); f.Sig == nil || n.Body == nil {
			return nil
		}
		f.Body = n.Body
	}
	if parent != nil {
		parent.literals = append(parent.literals, f)
	}
	p.funcs[node] = f
	p.Funcs = append(p.Funcs, f)
	return f
}

// Outermost returns the function that f is written in, or f.
func (f *Func) Outermost() *Func {
	for f != nil && f.Parent != nil {
		f = f.Parent
	}
	return f
}

// RunsOnce reports whether f is main or init.
func (f *Func) RunsOnce() bool {
	if f.Obj == nil || f.Sig.Recv() != nil {
		return false
	}
	return f.Obj.Name() == "init" || f.Obj.Name() == "main" && f.Obj.Pkg().Name() == "main"
}

// Slots number what a function is handed and what it hands back.
const (
	NoSlot       = -2
	ResultSlot   = -1
	ReceiverSlot = 0 // parameters follow from 1
)

// Slot returns the slot of v, if it is the receiver or a parameter of f, or NoSlot.
func (f *Func) Slot(v *types.Var) int {
	if v == nil {
		return NoSlot
	}
	if v == f.Sig.Recv() {
		return ReceiverSlot
	}
	for i := range f.Sig.Params().Len() {
		if f.Sig.Params().At(i) == v {
			return i + 1
		}
	}
	return NoSlot
}

// Param returns the variable in a slot, or nil. Extra arguments go to the last.
func (f *Func) Param(slot int) *types.Var {
	if slot == ReceiverSlot {
		return f.Sig.Recv()
	}
	if n := f.Sig.Params().Len(); slot > 0 && n > 0 {
		return f.Sig.Params().At(min(slot, n) - 1)
	}
	return nil
}

// FuncAt returns the function that node is, or nil.
func (p *Package) FuncAt(node ast.Node) *Func { return p.funcs[node] }

// Declared returns the body of a function of this package, or nil.
func (p *Package) Declared(obj types.Object) *Func {
	if fn, ok := obj.(*types.Func); ok && fn != nil {
		return p.declared[fn.Origin()]
	}
	return nil
}

// Inspect walks the body of f, but not the literals in it.
func (f *Func) Inspect(visit func(ast.Node)) {
	literals := f.literals
	for i := 0; i < len(f.entries); i++ {
		if node := f.entries[i].node; len(literals) > 0 && node == literals[0].Node {
			i, literals = i+literals[0].span-1, literals[1:]
		} else {
			visit(node)
		}
	}
}

// Size returns the number of nodes in the body of f.
func (f *Func) Size() int { return len(f.entries) }

// IsHuge reports whether f, at over a thousand lines or so, is too long to be read anew for each of its uses.
func (f *Func) IsHuge() bool { return f.Size() > 5000 }

// InspectOwn walks root, but not the function literals in it.
func InspectOwn(root ast.Node, visit func(ast.Node)) {
	ast.Inspect(root, func(n ast.Node) bool {
		if _, literal := n.(*ast.FuncLit); literal || n == nil {
			return false
		}
		visit(n)
		return true
	})
}

// Returned lists the expressions that f returns as its result'th result. The slice is shared.
func (p *Package) Returned(f *Func, result int) (refs []Ref) {
	results := f.Sig.Results()
	if result >= results.Len() {
		return nil
	} else if f.returned == nil {
		f.returned = make([][]Ref, results.Len())
	} else if f.returned[result] != nil {
		return f.returned[result]
	}
	f.Inspect(func(n ast.Node) {
		switch ret, ok := n.(*ast.ReturnStmt); {
		case !ok:
		case len(ret.Results) == results.Len():
			refs = append(refs, p.Ref(ret.Results[result]))
		case len(ret.Results) == 1:
			refs = append(refs, Ref{Expr: ret.Results[0], Result: result})
		default:
			refs = append(refs, Ref{Var: results.At(result)})
		}
	})
	f.returned[result] = refs
	return refs
}

// Graph returns the control flow of f.
func (p *Package) Graph(f *Func) *flow.Graph {
	if f.graph == nil {
		f.graph = flow.New(f.Body, func(call *ast.CallExpr) bool { return !p.NeverReturns(call) })
	}
	return f.graph
}

var exits = []string{"Exit", "Goexit", "Fatal", "Fatalf", "Fatalln", "Fatalw", "FailNow", "Panic", "Panicf", "Panicln", "Exitf", "fatal", "fatalf", "throw"}

// NeverReturns reports whether call panics or ends the process. Loggers are
// many and agree on their names, so it goes by name.
func (p *Package) NeverReturns(call *ast.CallExpr) bool {
	name := CalledName(call)
	return name == "panic" || slices.Contains(exits, name)
}

// Name returns the name of the declared function that f is, or is written in.
func (f *Func) Name() string {
	if f = f.Outermost(); f == nil || f.Obj == nil {
		return ""
	}
	return FuncName(f.Obj)
}

// FuncName returns fn as messages name it: Run, or (*Builder).Run.
func FuncName(fn *types.Func) string {
	recv := fn.Signature().Recv()
	if recv == nil {
		return fn.Name()
	}
	t, star := types.Unalias(recv.Type()), ""
	if pointer, ok := t.(*types.Pointer); ok {
		t, star = types.Unalias(pointer.Elem()), "*"
	}
	if named, ok := t.(*types.Named); ok {
		return "(" + star + named.Obj().Name() + ")." + fn.Name()
	}
	return fn.Name()
}
