package code

import (
	"go/ast"
	"go/types"
	"slices"
)

// A Value is all that an operand may be, as far as the package shows.
type Value struct {
	Vars    []*types.Var // the variables and fields that it passes through
	Origins []Ref        // where it is made: literals, function names, calls out of the package
	Open    bool         // it may also come from elsewhere
}

// widestTrace bounds the work for one operand, and so keeps the whole linear.
const widestTrace = 64

// Trace follows ref back through assignments, arguments and results.
func (p *Package) Trace(ref Ref) *Value {
	if ref.Var != nil {
		ref = Ref{Var: ref.Var}
	}
	value := p.values[ref]
	if value == nil {
		t := tracer{pkg: p, value: &Value{}}
		t.follow(ref)
		value = t.value
		p.values[ref] = value
	}
	return value
}

// Shares reports whether two operands may be the same value.
func (v *Value) Shares(other *Value) bool {
	return slices.ContainsFunc(v.Vars, func(x *types.Var) bool { return slices.Contains(other.Vars, x) }) ||
		slices.ContainsFunc(v.Origins, func(x Ref) bool { return slices.Contains(other.Origins, x) })
}

type tracer struct {
	pkg   *Package
	value *Value
	steps int
}

func (t *tracer) follow(ref Ref) {
	if t.steps++; t.steps > 4*widestTrace || len(t.value.Vars) > widestTrace || ref.IsZero() {
		t.value.Open = true
		return
	}
	if ref.Var != nil {
		t.variable(ref.Var)
		return
	}
	p := t.pkg
	ref.Expr = p.Strip(ref.Expr)
	switch e := ref.Expr.(type) {
	case *ast.Ident:
		if p.Info.Types[e].IsNil() {
			return
		}
	case *ast.CallExpr:
		if t.call(e, ref.Result) {
			return
		}
	case *ast.CompositeLit:
		if _, isStruct := Deref(p.TypeOf(e)).Underlying().(*types.Struct); !isStruct {
			t.each(e.Elts)
		}
	}
	if !slices.Contains(t.value.Origins, ref) {
		t.value.Origins = append(t.value.Origins, ref)
	}
}

func (t *tracer) each(exprs []ast.Expr) {
	for _, expr := range exprs[:min(len(exprs), widestTrace)] {
		if pair, ok := expr.(*ast.KeyValueExpr); ok {
			expr = pair.Value
		}
		t.follow(t.pkg.Ref(expr))
	}
}

// call follows a result into the callee, if that can be done.
func (t *tracer) call(call *ast.CallExpr, result int) bool {
	p := t.pkg
	if p.Builtin(call) == "append" {
		t.each(call.Args)
		return true
	}
	if p.PassedOn != nil && result == 0 {
		if operand, ok := p.PassedOn(call); ok {
			t.follow(operand)
			return true
		}
	}
	f := p.Declared(p.Callee(call))
	if f == nil {
		f = p.FuncAt(p.Resolve(call.Fun))
	}
	if f == nil {
		return false
	}
	for _, returned := range p.Returned(f, result) {
		t.follow(returned)
	}
	return true
}

func (t *tracer) variable(v *types.Var) {
	if slices.Contains(t.value.Vars, v) {
		return
	}
	p := t.pkg
	t.value.Vars = append(t.value.Vars, v)
	if v.Pkg() != p.Types || v.Exported() && !IsLocal(v) && p.Types.Name() != "main" {
		t.value.Open = true
	}
	writes := p.Writes(v)
	if len(writes) > widestTrace {
		writes, t.value.Open = writes[:widestTrace], true
	}
	for _, write := range writes {
		switch write.Kind {
		case Assigned, ElementSet:
			t.follow(write.Value)
		case Ranged:
			if write.Value.Result == 1 {
				t.follow(p.Ref(write.Value.Expr))
			} else {
				t.value.Open = true
			}
		case Passed:
			args, all := p.Arguments(p.FuncAt(write.Node), v)
			t.value.Open = t.value.Open || !all
			for _, arg := range args {
				t.follow(arg)
			}
		}
	}
}

// Arguments returns what the package's calls of f pass for param. all is false
// if there may be more.
func (p *Package) Arguments(f *Func, param *types.Var) (args []Ref, all bool) {
	calls, all := p.Callers(f)
	if len(calls) > widestTrace {
		calls, all = calls[:widestTrace], false
	}
	slot := f.Slot(param)
	for _, call := range calls {
		last := slot
		if f.Sig.Variadic() && slot == f.Sig.Params().Len() {
			last = len(call.Args)
		}
		for i := slot; i <= last; i++ {
			args = append(args, p.Arg(call, i))
		}
	}
	return args, all
}

// Forget drops what has been traced, for when PassedOn has learnt more.
func (p *Package) Forget() { clear(p.values) }
