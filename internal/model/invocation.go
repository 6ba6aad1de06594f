package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// An invocation is a call that runs a function: directly, or by passing it on.
type invocation struct {
	call     *ast.CallExpr
	direct   bool     // the call's arguments are the function's
	receiver code.Ref // of a method value
	use      Use
}

// A pursuit follows a function value forward, to the calls that run it.
type pursuit struct {
	*builder
	receiver   code.Ref
	found      []invocation
	returnedBy []*code.Func
	seen       map[ast.Node]bool
}

func (b *builder) newPursuit() *pursuit { return &pursuit{builder: b, seen: map[ast.Node]bool{}} }

// invocations returns the calls that run the value of expr.
func (b *builder) invocations(expr ast.Expr) []invocation {
	p := b.newPursuit()
	p.start(expr)
	return p.found
}

// pursue finds what runs f, by name, as a value or through an interface.
func (b *builder) pursue(f *code.Func) *pursuit {
	p, ok := b.invocationLists[f]
	if ok {
		return p
	}
	p = b.newPursuit()
	b.invocationLists[f] = p
	if literal, ok := f.Node.(*ast.FuncLit); ok {
		p.follow(literal, 0)
	} else {
		p.named(f.Obj.Name(), func(fn *types.Func, at ast.Expr) bool {
			return fn == f.Obj || code.IsAbstract(fn) && b.dispatches(fn, f.Obj, at)
		})
	}
	return p
}

// dispatches reports whether the interface method abstract, as used at, may be method.
func (b *builder) dispatches(abstract, method *types.Func, at ast.Expr) bool {
	all := b.implementations(abstract)
	return len(all) <= mostCallees && slices.Contains(all, method) && b.mayHold(b.Receiver(at), method)
}

// named follows each use of a function with that name that wanted accepts.
func (p *pursuit) named(name string, wanted func(*types.Func, ast.Expr) bool) {
	for _, ident := range p.Spelled(name) {
		if fn, ok := p.Info.Uses[ident].(*types.Func); ok && wanted(fn.Origin(), p.Whole(ident)) {
			p.start(p.Whole(ident))
		}
	}
}

func (p *pursuit) start(expr ast.Expr) {
	p.receiver = p.Receiver(expr)
	p.follow(expr, 0)
}

func (p *pursuit) follow(expr ast.Expr, depth int) {
	const deepest = 12
	if p.seen[expr] || depth > deepest {
		return
	}
	p.seen[expr] = true
	switch parent := p.Parent(expr).(type) {
	case *ast.ParenExpr:
		p.follow(parent, depth)
	case *ast.CallExpr:
		p.inCall(parent, expr, depth)
	case *ast.ReturnStmt:
		p.returned(p.Enclosing(parent), slices.Index(parent.Results, expr), depth)
	case *ast.IndexExpr:
		if parent.X == expr {
			p.follow(parent, depth)
		}
	case *ast.RangeStmt:
		if parent.X == expr && parent.Value != nil && !code.IsFunc(p.TypeOf(expr)) {
			p.held(p.Ref(parent.Value).Var, depth)
		}
	case *ast.KeyValueExpr, *ast.CompositeLit:
		if holder := p.Holder(expr, 0); holder != nil {
			p.held(holder, depth)
		} else {
			p.follow(parent.(ast.Expr), depth+1)
		}
	case *ast.UnaryExpr:
		if parent.Op == token.AND {
			p.follow(parent, depth)
		}
	default:
		p.held(p.Holder(expr, 0), depth)
	}
}

func (p *pursuit) held(v *types.Var, depth int) {
	if v != nil && (len(p.Writes(v)) <= mostWrites || !p.IsBusy(v)) { // else each of its functions would be followed to each read
		for _, read := range p.Reads(v) {
			p.follow(read, depth+1)
		}
	}
}

func (p *pursuit) returned(f *code.Func, result, depth int) {
	if slices.Contains(p.returnedBy, f) {
		return
	}
	p.returnedBy = append(p.returnedBy, f)
	calls, _ := p.Callers(f)
	for _, call := range calls {
		p.result(call, result, depth+1)
	}
}

func (p *pursuit) result(call *ast.CallExpr, result, depth int) {
	if _, several := p.TypeOf(call).(*types.Tuple); several {
		p.held(p.Holder(call, result), depth)
	} else {
		p.follow(call, depth)
	}
}

func (p *pursuit) inCall(call *ast.CallExpr, expr ast.Expr, depth int) {
	switch slot := slices.Index(call.Args, expr) + 1; {
	case slot == 0:
		p.found = append(p.found, invocation{call, true, p.receiver, Use{Called: true, Launched: p.launched[call]}})
	case p.Builtin(call) == "append" && p.isQueue(p.Ref(call.Args[0]).Var):
	case p.Info.Types[call.Fun].IsType(), p.Builtin(call) == "append":
		p.follow(call, depth+1)
	default:
		if use := p.argumentUse(call, slot); use.Called {
			use.Launched = use.Launched || p.launched[call]
			p.found = append(p.found, invocation{call, false, p.receiver, use})
		}
	}
}

// isQueue reports whether items are taken off the slice v, so that each runs once.
func (b *builder) isQueue(v *types.Var) bool {
	return v != nil && b.queues.of(v, func() bool {
		return slices.ContainsFunc(b.Writes(v), func(w code.Write) bool {
			return w.Kind == code.Assigned && b.resizes(v, w.Value.Expr) != opPush && b.takesFrom(v, w)
		})
	})
}
