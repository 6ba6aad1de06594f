package locks

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
)

func methodNamed(name string) method {
	switch name {
	case "Lock", "lock":
		return method{acquire, false}
	case "RLock", "rlock", "rLock":
		return method{acquire, true}
	case "TryLock":
		return method{try, false}
	case "TryRLock":
		return method{try, true}
	case "Unlock", "unlock":
		return method{release, false}
	case "RUnlock", "runlock", "rUnlock":
		return method{release, true}
	}
	return method{}
}

// namesLocking reports whether a function's name says that it takes a lock.
func namesLocking(name string) bool {
	for _, word := range []string{"lock", "locked", "rlock", "acquire"} {
		if rest, found := strings.CutPrefix(name, word); found && endsWord(rest) {
			return true
		}
	}
	_, rest, found := strings.Cut(name, "Lock")
	return found && endsWord(rest) || strings.Contains(name, "Acquire")
}

func endsWord(rest string) bool { return rest == "" || rest[0] < 'a' || rest[0] > 'z' }

// namesUnlocking reports whether a function's name says that it releases a lock.
func namesUnlocking(name string) bool {
	return strings.Contains(name, "Unlock") && !strings.Contains(name, "Unlocked") || strings.Contains(name, "ReleaseLock")
}

func sameText(a, b ast.Expr) bool {
	switch a := a.(type) {
	case *ast.Ident:
		b, ok := b.(*ast.Ident)
		return ok && a.Name == b.Name
	case *ast.SelectorExpr:
		b, ok := b.(*ast.SelectorExpr)
		return ok && a.Sel.Name == b.Sel.Name && sameText(a.X, b.X)
	}
	return false
}

// variableName returns how expr spells the variable or field that it is, or is an element of.
func variableName(expr ast.Expr) string {
	for {
		switch e := ast.Unparen(expr).(type) {
		case *ast.IndexExpr:
			expr = e.X
		case *ast.StarExpr:
			expr = e.X
		case *ast.TypeAssertExpr:
			expr = e.X
		case *ast.UnaryExpr:
			if e.Op != token.AND {
				return ""
			}
			expr = e.X
		default:
			return code.LastName(e)
		}
	}
}
