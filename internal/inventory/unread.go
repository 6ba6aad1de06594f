package inventory

import (
	"go/ast"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
)

// launcherName matches Go, GoSafe, SafeGo and the like.
var launcherName = regexp.MustCompile(`(Go|Goroutine|Spawn|Submit|Async)([A-Z]|$)`)

// Unread returns a name for each call that seems to launch its argument, but is
// into a dependency that is neither followed nor in the catalog. Such starts are in no list.
func Unread(m *model.Model) (launchers []string) {
	for name := range m.Code.Names {
		if !launcherName.MatchString(name) || strings.HasPrefix(name, "New") || strings.HasPrefix(name, "With") {
			continue
		}
		for _, ident := range m.Code.Spelled(name) {
			fn, _ := m.Code.Info.Uses[ident].(*types.Func)
			call := m.Code.CallOf(ident)
			if fn == nil || call == nil || m.LibraryCall(call) != nil || !isUnfollowed(m, fn) {
				continue
			}
			if slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return code.IsFunc(m.Code.TypeOf(arg)) }) {
				launchers = append(launchers, fn.FullName())
			}
		}
	}
	return launchers
}

// isUnfollowed reports whether fn is in a dependency whose code is not read. Any leading part of its path may be the module.
func isUnfollowed(m *model.Model, fn *types.Func) bool {
	pkg := code.PackagePath(fn)
	if host, _, _ := strings.Cut(pkg, "/"); !strings.Contains(host, ".") {
		return false // the standard library
	}
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if m.Options.Follows(pkg) {
			return false
		}
	}
	return true
}
