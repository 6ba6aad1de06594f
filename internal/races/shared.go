package races

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// shared reports whether expr is one and the same value in every goroutine of
// the crowd. in is where it is evaluated, and nil in the launching function.
func (s *search) shared(expr ast.Expr, in *frame) bool {
	switch e := s.pkg.Strip(expr).(type) {
	case *ast.Ident:
		v, ok := s.pkg.Object(e).(*types.Var)
		return ok && s.sharedVariable(v, in)
	case *ast.SelectorExpr:
		if s.pkg.Info.Selections[e] == nil {
			return s.shared(e.Sel, in)
		}
		field := s.pkg.Ref(e).Var
		return field != nil && s.shared(e.X, in) && !s.renewed(field) && !s.restarts(field, in)
	case *ast.IndexExpr:
		return s.pkg.Info.Types[e.Index].Value != nil && s.shared(e.X, in)
	}
	return false
}

func (s *search) sharedVariable(v *types.Var, in *frame) bool {
	if !code.IsLocal(v) {
		return !s.renewed(v)
	}
	for in != nil && !s.pkg.DeclaredIn(v, in.f.Node) {
		in = in.caller
	}
	if in == nil {
		if s.Loop == nil {
			return s.serves && s.outlivesRequest(v)
		}
		if !s.pkg.DeclaredIn(v, s.Loop) {
			// A task that another function makes may have variables of its own.
			launcher := s.pkg.Enclosing(s.Loop).Outermost()
			return launcher != nil && s.pkg.DeclaredIn(v, launcher.Node) && !s.renewed(v)
		}
	} else if slot := in.f.Slot(v); slot != code.NoSlot {
		if s.serves && in.caller == nil {
			return slot == code.ReceiverSlot && refers(v.Type()) && len(s.pkg.Reads(in.f.Obj)) > 0
		}
		if in.call == nil || slices.ContainsFunc(s.someWrites(v), assigns) || in.f.Sig.Variadic() && slot == in.f.Sig.Params().Len() {
			return false
		}
		arg := s.pkg.Arg(in.call, slot).Expr
		return arg != nil && refers(v.Type()) && s.shared(arg, in.caller)
	}
	var definition ast.Expr
	for _, write := range s.pkg.Writes(v) {
		switch {
		case write.Kind == code.ElementSet:
		case write.Kind == code.Assigned && definition == nil && write.Value.Result == 0:
			definition = write.Value.Expr
		default:
			return false
		}
	}
	return definition != nil && refers(v.Type()) && s.shared(definition, in)
}

// refers reports whether a copy of a t still leads to the same contents.
func refers(t types.Type) bool {
	switch code.Shape(t).(type) {
	case *types.Pointer, *types.Map, *types.Interface:
		return true
	}
	return false
}

// someWrites returns the writes of v, but no more than keep the search linear.
func (s *search) someWrites(v *types.Var) []code.Write {
	const most = 256
	writes := s.pkg.Writes(v)
	return writes[:min(most, len(writes))]
}

func assigns(write code.Write) bool { return write.Kind == code.Assigned }

// renewed reports whether the loop itself gives v a new value for its tasks.
func (s *search) renewed(v *types.Var) bool {
	return s.Loop != nil && slices.ContainsFunc(s.someWrites(v), func(write code.Write) bool {
		_, inLiteral := write.Node.(*ast.KeyValueExpr)
		ranged, _ := write.Node.(*ast.RangeStmt)
		return (assigns(write) && !inLiteral || ranged != nil && ranged.Tok == token.ASSIGN) &&
			code.Within(write.Node, s.Loop) && !code.Within(write.Node, s.Task.Node)
	})
}

// restarts reports whether the loop is endless and its task makes field anew.
// Such a loop replaces a goroutine that has lost its connection, or was told to end.
func (s *search) restarts(field *types.Var, in *frame) bool {
	if loop, ok := s.Loop.(*ast.ForStmt); !ok || loop.Cond != nil {
		return false
	}
	return slices.ContainsFunc(s.someWrites(field), func(write code.Write) bool {
		for f := in; f != nil; f = f.caller {
			if assigns(write) && s.pkg.Parent(write.Node) == f.f.Body && s.pkg.Builtin(write.Value.Expr) != "append" {
				return true
			}
		}
		return false
	})
}
