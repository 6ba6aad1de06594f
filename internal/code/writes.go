package code

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A WriteKind is a way to change a variable.
type WriteKind uint8

// The kinds of write.
const (
	Assigned   WriteKind = iota // gets Value
	Zeroed                      // declared with no value
	Updated                     // ++, --, += and the like
	ElementSet                  // one of its elements gets Value
	Ranged                      // gets each key of Value (Result 0), or each element (1)
	Passed                      // a parameter of Node
	Addressed                   // its address is taken
)

// A Write is one place where a variable or field changes.
type Write struct {
	Kind  WriteKind
	Node  ast.Node
	Value Ref
}

// Writes lists where the package changes v.
func (p *Package) Writes(v *types.Var) []Write {
	writes, ok := p.writes[v]
	if ok {
		return writes
	}
	for _, ident := range p.Uses(v) {
		if write, ok := p.writeAt(p.Whole(ident), v); ok {
			writes = append(writes, write)
		}
	}
	if v.IsField() {
		writes = append(writes, p.positional()[v]...)
	}
	p.writes[v] = writes
	return writes
}

// LastWrite returns the write of v, a local variable, that stands last before node, or the zero Write.
func (p *Package) LastWrite(v *types.Var, node ast.Node) Write {
	writes := p.Writes(v)
	if n := len(writes) - len(From(writes, node.Pos(), func(w Write) ast.Node { return w.Node })); n > 0 {
		return writes[n-1]
	}
	return Write{}
}

func (p *Package) writeAt(expr ast.Expr, v *types.Var) (Write, bool) {
	switch parent := p.Parent(expr).(type) {
	case *ast.AssignStmt:
		i := slices.Index(parent.Lhs, expr)
		if i < 0 {
			break
		}
		if parent.Tok != token.ASSIGN && parent.Tok != token.DEFINE {
			return Write{Updated, parent, p.Ref(parent.Rhs[0])}, true
		}
		return Write{Assigned, parent, p.nth(parent.Rhs, i, len(parent.Lhs))}, true
	case *ast.ValueSpec:
		i := slices.IndexFunc(parent.Names, func(name *ast.Ident) bool { return name == expr })
		if i >= 0 && len(parent.Values) == 0 {
			return Write{Kind: Zeroed, Node: parent}, true
		} else if i >= 0 {
			return Write{Assigned, parent, p.nth(parent.Values, i, len(parent.Names))}, true
		}
	case *ast.KeyValueExpr:
		return Write{Assigned, parent, p.Ref(parent.Value)}, parent.Key == expr && v.IsField() && isIdent(expr)
	case *ast.IncDecStmt:
		return Write{Kind: Updated, Node: parent}, true
	case *ast.UnaryExpr:
		return Write{Kind: Addressed, Node: parent}, parent.Op == token.AND
	case *ast.RangeStmt:
		over := p.Ref(parent.X)
		if parent.Value == expr {
			over.Result = 1
		}
		return Write{Ranged, parent, over}, parent.X != expr
	case *ast.IndexExpr:
		if parent.X != expr {
			break
		}
		if write, ok := p.writeAt(parent, v); ok && write.Kind == Assigned {
			return Write{ElementSet, write.Node, write.Value}, true
		}
	case *ast.Field:
		if f := p.Enclosing(parent); f != nil && f.Slot(v) != NoSlot {
			return Write{Kind: Passed, Node: f.Node}, true
		}
		return Write{Kind: Zeroed, Node: parent}, !v.IsField()
	}
	return Write{}, false
}

func isIdent(expr ast.Expr) bool {
	_, ok := expr.(*ast.Ident)
	return ok
}

func (p *Package) nth(values []ast.Expr, i, targets int) Ref {
	if len(values) == targets {
		return p.Ref(values[i])
	}
	if i == 0 {
		return p.Ref(values[0])
	}
	return Ref{Expr: values[0], Result: i}
}

func (p *Package) positional() map[*types.Var][]Write {
	if p.positions == nil {
		p.positions = map[*types.Var][]Write{}
		for _, literal := range p.unkeyed {
			if structure, ok := Deref(p.TypeOf(literal)).Underlying().(*types.Struct); ok {
				for i, value := range literal.Elts {
					field := structure.Field(i).Origin()
					p.positions[field] = append(p.positions[field], Write{Assigned, value, p.Ref(value)})
				}
			}
		}
	}
	return p.positions
}

// Definition returns the one value that a local variable is ever given.
func (p *Package) Definition(v *types.Var) (Ref, bool) {
	if !IsLocal(v) {
		return Ref{}, false
	}
	if writes := p.Writes(v); len(writes) == 1 && writes[0].Kind == Assigned {
		return writes[0].Value, true
	}
	return Ref{}, false
}

// Resolve strips expr, and replaces a local variable with its definition.
func (p *Package) Resolve(expr ast.Expr) ast.Expr {
	const longestChain = 8
	for range longestChain {
		if expr = p.Strip(expr); !isIdent(expr) {
			break
		}
		definition, ok := p.Definition(p.Ref(expr).Var)
		if !ok || definition.Result != 0 {
			break
		}
		expr = definition.Expr
	}
	return expr
}

// Holder returns the variable or field that is directly given expr, or its
// result'th value, or nil.
func (p *Package) Holder(expr ast.Expr, result int) *types.Var {
	var target ast.Expr
	switch parent := p.Parent(expr).(type) {
	case *ast.ParenExpr:
		return p.Holder(parent, result)
	case *ast.UnaryExpr:
		if parent.Op == token.AND {
			return p.Holder(parent, result)
		}
	case *ast.AssignStmt:
		if i := slices.Index(parent.Rhs, expr); i >= 0 && i+result < len(parent.Lhs) {
			target = parent.Lhs[i+result]
		}
	case *ast.ValueSpec:
		if i := slices.Index(parent.Values, expr); i >= 0 && i+result < len(parent.Names) {
			target = parent.Names[i+result]
		}
	case *ast.KeyValueExpr:
		if v := p.Ref(parent.Key).Var; parent.Value == expr && v != nil && v.IsField() {
			return v
		}
	case *ast.CompositeLit:
		if structure, ok := Deref(p.TypeOf(parent)).Underlying().(*types.Struct); ok {
			if i := slices.Index(parent.Elts, expr); i >= 0 {
				return structure.Field(i).Origin()
			}
		}
	}
	if v := p.Ref(target).Var; v != nil && v.Name() != "_" {
		return v
	}
	return nil
}
