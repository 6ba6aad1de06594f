package races

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// Handlers returns a crowd for each function that a server runs for many
// requests at once. One that the package calls itself is not: it is followed from
// its callers, which may hold a lock.
func (x *Index) Handlers(libraries *catalog.Catalog) (crowds []Crowd) {
	isHandler := func(f *code.Func) bool {
		for param := range f.Sig.Params().Variables() {
			if name := catalog.TypeName(param.Type()); name != nil {
				if row := libraries.Lookup(name); row != nil && row.Role == catalog.Handler && !row.Is(catalog.Sequential) {
					return true
				}
			}
		}
		return false
	}
	for _, f := range x.pkg.Funcs {
		if !isHandler(f) || f.Parent != nil && isHandler(f.Parent) {
			continue
		}
		if calls, _ := x.pkg.Callers(f); len(calls) == 0 {
			crowds = append(crowds, Crowd{Task: f, serves: true})
		}
	}
	return crowds
}

// outlivesRequest reports whether the local variable v belongs to the function
// that made the handler, once for all requests.
func (s *search) outlivesRequest(v *types.Var) bool {
	maker := s.Task.Parent
	if maker == nil || !s.pkg.DeclaredIn(v, maker.Outermost().Node) {
		return false
	}
	for ; maker != nil; maker = maker.Parent {
		if slices.ContainsFunc(maker.Calls, func(call *ast.CallExpr) bool { return code.CalledName(call) == "ServeHTTP" }) {
			return false // it serves a request itself
		}
		for param := range maker.Sig.Params().Variables() {
			if code.IsNamed(param.Type(), "net/http", "Request") {
				return false
			}
		}
	}
	return true
}
