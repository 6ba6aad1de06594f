package inventory

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/advice"
	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
)

// taskName returns what s runs: a function, or for a literal the one call that it makes.
func (l lister) taskName(s *model.Start) string {
	call, isCall := s.Node.(*ast.CallExpr)
	if !isCall {
		call = s.Node.(*ast.GoStmt).Call
	}
	if lib := l.LibraryCall(call); lib != nil && lib.Task() != nil {
		return l.funcText(lib.Task())
	}
	if i := slices.IndexFunc(call.Args, func(arg ast.Expr) bool { return code.IsFunc(l.Code.TypeOf(arg)) }); i >= 0 && s.IsCall() {
		return l.funcText(call.Fun) + "(" + l.funcText(call.Args[i]) + ")"
	}
	return l.funcText(call.Fun)
}

func (l lister) funcText(function ast.Expr) string {
	if work := advice.Work(l.Code, function); work != nil {
		return code.Text(work)
	}
	return "func literal"
}

// taskLabel returns the name that s is given, or the first pprof label that its task sets.
func (l lister) taskLabel(s *model.Start) string {
	if !s.IsNamed() {
		return ""
	}
	if s.Lib != nil && s.Lib.Label() != nil {
		return l.label(s.Lib.Label())
	}
	scopes := []ast.Node{s.Node}
	for _, f := range s.Tasks() {
		scopes = append(scopes, f.Body)
	}
	for _, lib := range l.LibraryCalls {
		if lib.Row.Role != catalog.Label || !slices.ContainsFunc(scopes, func(scope ast.Node) bool { return code.Within(lib.Call, scope) }) {
			continue
		}
		for node := range ast.Preorder(lib.Call) {
			if labels, ok := node.(*ast.CallExpr); ok && code.CalledName(labels) == "Labels" && len(labels.Args) > 1 {
				return l.label(labels.Args[1])
			}
		}
	}
	return ""
}
