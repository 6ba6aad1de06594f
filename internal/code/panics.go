package code

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// calmPackages hold the functions that code calls to coordinate and to report.
// Used rightly they do not panic.
var calmPackages = []string{"sync", "sync/atomic", "time", "context", "errors", "fmt", "log", "log/slog"}

// MayPanic reports whether node, which may be nil, does work that can panic: it
// asserts a type, or calls anything but a conversion, a harmless built-in, a
// cancel function, a calm part of the standard library or a function that recovers.
func (p *Package) MayPanic(node ast.Node) (may bool) {
	if node == nil {
		return false
	}
	InspectOwn(node, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.TypeAssertExpr:
			_, checked := p.TypeOf(n).(*types.Tuple)
			may = may || n.Type != nil && !checked
		case *ast.CallExpr:
			switch p.Parent(n).(type) {
			case *ast.GoStmt, *ast.DeferStmt:
			default:
				may = may || !p.isCalm(n)
			}
		}
	})
	return may
}

func (p *Package) isCalm(call *ast.CallExpr) bool {
	if builtin := p.Builtin(call); builtin != "" {
		return builtin != "panic"
	}
	if f := p.Called(call); f != nil {
		return p.Recovers(f)
	}
	return namesRecovery(CalledName(call)) || p.Info.Types[call.Fun].IsType() || IsNamed(p.TypeOf(call.Fun), "context", "CancelFunc") ||
		slices.Contains(calmPackages, PackagePath(p.Callee(call))) && !p.NeverReturns(call)
}

// Called returns the function of this package that call runs, or nil.
func (p *Package) Called(call *ast.CallExpr) *Func {
	if fn := p.Callee(call); fn != nil {
		return p.Declared(fn)
	}
	return p.FuncAt(p.Resolve(call.Fun))
}

// Recovers reports whether f defers a function that calls recover.
func (p *Package) Recovers(f *Func) bool { return p.RecoversFrom(f).IsValid() }

// RecoversFrom returns where f first does that, or NoPos. A function of another package is judged by its name.
func (p *Package) RecoversFrom(f *Func) token.Pos {
	i := slices.IndexFunc(f.Calls, func(call *ast.CallExpr) bool {
		if _, deferred := p.Parent(call).(*ast.DeferStmt); !deferred {
			return false
		}
		handler := p.Called(call)
		if handler == nil {
			return namesRecovery(CalledName(call)) && p.Builtin(call) == ""
		}
		return slices.ContainsFunc(handler.Calls, func(call *ast.CallExpr) bool { return p.Builtin(call) == "recover" })
	})
	if i < 0 {
		return token.NoPos
	}
	return f.Calls[i].Pos()
}

// namesRecovery reports whether a function's name says that it stops panics.
func namesRecovery(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"recover", "catch", "rescue", "handlepanic", "saferun", "runsafe"}, func(word string) bool { return strings.Contains(name, word) })
}
