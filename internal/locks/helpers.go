package locks

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// deepestHelper is how many calls away a release is still seen.
const deepestHelper = 3

// releases returns the locks that f may release though it did not take them,
// itself or through the functions that it calls.
func (x *Index) releases(f *code.Func) []class {
	x.findHelpers()
	return x.released[f]
}

// hasPartner reports whether some function ends a hold on v that another began.
func (x *Index) hasPartner(v class) bool {
	x.findHelpers()
	return x.partnered[v]
}

func (x *Index) findHelpers() {
	if x.released != nil {
		return
	}
	x.released, x.partnered = map[*code.Func][]class{}, map[class]bool{}
	firstTaken := map[use]token.Pos{}
	var helpers []use
	for _, f := range x.users {
		for _, o := range x.ops[f] {
			u := use{f, o.of}
			if _, taken := firstTaken[u]; taken {
				continue
			}
			if o.action == release && !x.takenByName(f, o) {
				helpers = append(helpers, u)
			} else {
				firstTaken[u] = o.call.Pos()
			}
		}
	}
	for _, u := range helpers {
		_, retakes := firstTaken[u]
		if _, outerTakes := firstTaken[use{u.in.Parent, u.lock}]; !retakes && !outerTakes {
			x.partnered[u.lock] = true
		}
	}
	for depth := 0; depth <= deepestHelper; depth++ {
		var callers []use
		for _, u := range helpers {
			if known := x.released[u.in]; len(known) == mostLocks || slices.Contains(known, u.lock) {
				continue
			}
			x.released[u.in] = append(x.released[u.in], u.lock)
			for _, site := range x.sites(u.in) {
				caller := use{x.pkg.Enclosing(site), u.lock}
				if pos, taken := firstTaken[caller]; caller.in != nil && (!taken || pos > site.Pos() && u.in.Obj != nil) {
					callers = append(callers, caller)
				}
			}
		}
		helpers = callers
	}
}

// takenByName reports whether the release o follows a call on the same value
// that takes its lock in another form, such as a lock method with a result.
func (x *Index) takenByName(f *code.Func, o op) bool {
	return slices.ContainsFunc(f.Calls[:min(len(f.Calls), mostLocks)], func(call *ast.CallExpr) bool {
		sel, ok := call.Fun.(*ast.SelectorExpr)
		return ok && call.Pos() < o.call.Pos() && namesLocking(sel.Sel.Name) && sameText(sel.X, o.selector().X)
	})
}

// A use is a function with one of the locks that it works on.
type use struct {
	in   *code.Func
	lock class
}

// sites returns where f is called or, for a literal, written. The calls of an
// Unlock method are ops, and need no second account.
func (x *Index) sites(f *code.Func) (sites []ast.Node) {
	if f.Obj == nil {
		return []ast.Node{f.Node}
	}
	if f.Sig.Recv() != nil && methodNamed(f.Obj.Name()).action != 0 {
		return nil
	}
	calls, _ := x.pkg.Callers(f)
	for _, call := range calls {
		sites = append(sites, call)
	}
	return sites
}
