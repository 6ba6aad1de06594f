package code

import (
	"go/ast"
	"go/types"
	"slices"
)

// nameIndex chains the identifiers of each spelling, and resolves a spelling
// only when asked: most are never of interest.
type nameIndex struct {
	ids          map[string]int32
	spellings    []spelling
	links        []link
	uses, locals map[types.Object][]*ast.Ident
}

type spelling struct {
	name     string
	last     int32
	resolved bool
}

type link struct {
	ident    *ast.Ident
	previous int32
}

func (x *nameIndex) add(ident *ast.Ident) {
	id, ok := x.ids[ident.Name]
	if !ok {
		id = int32(len(x.spellings))
		x.ids[ident.Name] = id
		x.spellings = append(x.spellings, spelling{name: ident.Name, last: -1})
	}
	x.links = append(x.links, link{ident, x.spellings[id].last})
	x.spellings[id].last = int32(len(x.links) - 1)
}

// Names yields each spelling in the package, in order of first appearance.
func (p *Package) Names(yield func(string) bool) {
	for _, s := range p.names.spellings {
		if !yield(s.name) {
			return
		}
	}
}

// Mentions reports whether some identifier has that name.
func (p *Package) Mentions(name string) bool {
	_, ok := p.names.ids[name]
	return ok
}

// Spelled returns the identifiers with that name, in source order.
func (p *Package) Spelled(name string) (idents []*ast.Ident) {
	id, ok := p.names.ids[name]
	if !ok {
		return nil
	}
	for i := p.names.spellings[id].last; i >= 0; i = p.names.links[i].previous {
		idents = append(idents, p.names.links[i].ident)
	}
	slices.Reverse(idents)
	return idents
}

// Uses returns the identifiers that declare or refer to obj, in source order.
func (p *Package) Uses(obj types.Object) []*ast.Ident {
	if uses, ok := p.names.locals[obj]; ok {
		return uses
	}
	if v, ok := obj.(*types.Var); ok && IsLocal(v) && v.Pkg() == p.Types && v.Parent() != nil {
		// Names such as err are everywhere, and a local variable's uses are all near.
		const longestScan = 4000
		if entries := p.between(v.Pos(), v.Parent().End()); len(entries) <= longestScan {
			var uses []*ast.Ident
			for _, e := range entries {
				if ident, ok := e.node.(*ast.Ident); ok && ident.Name == v.Name() && p.Object(ident) == obj {
					uses = append(uses, ident)
				}
			}
			p.names.locals[obj] = uses
			return uses
		}
	}
	id, ok := p.names.ids[obj.Name()]
	if !ok {
		return nil
	}
	if s := &p.names.spellings[id]; !s.resolved {
		s.resolved = true
		for _, ident := range p.Spelled(obj.Name()) {
			if used := p.Object(ident); used != nil {
				p.names.uses[used] = append(p.names.uses[used], ident)
			}
		}
	}
	return p.names.uses[obj]
}

// Object returns what ident denotes. Instances of a generic share one object.
func (p *Package) Object(ident *ast.Ident) types.Object {
	obj := p.Info.Uses[ident]
	if obj == nil {
		obj = p.Info.Defs[ident]
	}
	switch o := obj.(type) {
	case *types.Var:
		return o.Origin()
	case *types.Func:
		return o.Origin()
	}
	return obj
}

// Reads returns the expressions that yield the value of obj, with their
// qualifiers: s.f for the field f. Callers share the slice.
func (p *Package) Reads(obj types.Object) []ast.Expr {
	reads, ok := p.reads[obj]
	if ok {
		return reads
	}
	for _, ident := range p.Uses(obj) {
		if p.Info.Uses[ident] == nil {
			continue
		}
		if expr := p.Whole(ident); !p.isTarget(expr) {
			reads = append(reads, expr)
		}
	}
	p.reads[obj] = reads
	return reads
}

// IsBusy reports whether v is read in too many places to go through them for each start. It is then out of sight.
func (p *Package) IsBusy(v *types.Var) bool {
	const mostReads = 256
	return len(p.Reads(v)) > mostReads
}

func (p *Package) isTarget(expr ast.Expr) bool {
	switch parent := p.Parent(expr).(type) {
	case *ast.AssignStmt:
		return slices.Contains(parent.Lhs, expr)
	case *ast.KeyValueExpr:
		v := p.Ref(expr).Var
		return parent.Key == expr && v != nil && v.IsField()
	}
	return false
}

// Whole widens expr over the selector that it ends, and over parentheses and
// type arguments.
func (p *Package) Whole(expr ast.Expr) ast.Expr {
	for {
		switch parent := p.Parent(expr).(type) {
		case *ast.SelectorExpr:
			if parent.Sel != expr {
				return expr
			}
			expr = parent
		case *ast.ParenExpr:
			expr = parent
		case *ast.IndexListExpr:
			expr = parent
		case *ast.IndexExpr:
			if parent.X != expr || !p.Info.Types[parent.Index].IsType() {
				return expr
			}
			expr = parent
		default:
			return expr
		}
	}
}

// CallOf returns the call of which expr is the function, or nil.
func (p *Package) CallOf(expr ast.Expr) *ast.CallExpr {
	expr = p.Whole(expr)
	if call, ok := p.Parent(expr).(*ast.CallExpr); ok && call.Fun == expr {
		return call
	}
	return nil
}

// Callers returns the calls that name f, or the variable that a literal f is
// assigned to. all is false if there may be others. The slice is shared.
func (p *Package) Callers(f *Func) (calls []*ast.CallExpr, all bool) {
	if f.callers == nil {
		f.callers = &callers{}
		f.callers.calls, f.callers.all = p.findCallers(f)
	}
	return f.callers.calls, f.callers.all
}

type callers struct {
	calls []*ast.CallExpr
	all   bool
}

func (p *Package) findCallers(f *Func) (calls []*ast.CallExpr, all bool) {
	var name types.Object = f.Obj
	if literal, ok := f.Node.(*ast.FuncLit); ok {
		if call := p.CallOf(literal); call != nil {
			return []*ast.CallExpr{call}, true
		}
		holder := p.Holder(literal, 0)
		if holder == nil || holder.IsField() {
			return nil, false
		}
		name = holder
	}
	all = !name.Exported() || p.Types.Name() == "main"
	for _, read := range p.Reads(name) {
		if call := p.CallOf(read); call != nil {
			calls = append(calls, call)
		} else {
			all = false
		}
	}
	return calls, all && len(calls) > 0
}
