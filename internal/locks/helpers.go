package locks

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// deepestHelper is how many calls away a release is still seen.
const deepestHelper = 3

// helpers are the functions that may release a lock that they did not take,
// themselves or through the functions that they call.
type helpers struct {
	released  map[*code.Func][]class
	names     map[string]bool // of the declared ones, and of the variables that hold literals
	partnered map[class]bool  // some function ends a hold on it that another began
}

func (x *Index) helpers() *helpers {
	if x.found != nil {
		return x.found
	}
	h := &helpers{map[*code.Func][]class{}, map[string]bool{}, map[class]bool{}}
	x.found = h
	first := firstTakes{x, map[*code.Func]map[class]token.Pos{}}
	uses := x.unmatchedReleases(first)
	for _, u := range uses {
		if !first.of(u).IsValid() && !first.of(use{u.in.Parent, u.lock}).IsValid() {
			h.partnered[u.lock] = true
		}
	}
	for range deepestHelper + 1 {
		var callers []use
		for _, u := range uses {
			if known := h.released[u.in]; len(known) == mostLocks || slices.Contains(known, u.lock) {
				continue
			}
			h.released[u.in] = append(h.released[u.in], u.lock)
			if u.in.Obj != nil {
				h.names[u.in.Obj.Name()] = true
			} else if holder := x.pkg.Holder(u.in.Node.(*ast.FuncLit), 0); holder != nil {
				h.names[holder.Name()] = true
			}
			for _, site := range x.sites(u.in) {
				caller := use{x.pkg.Enclosing(site), u.lock}
				if taken := first.of(caller); caller.in != nil && (!taken.IsValid() || taken > site.Pos() && u.in.Obj != nil) {
					callers = append(callers, caller)
				}
			}
		}
		uses = callers
	}
	return h
}

// unmatchedReleases returns the locks that a function releases before it takes them, if it ever does.
func (x *Index) unmatchedReleases(first firstTakes) (uses []use) {
	for _, f := range x.users {
		if takesFirst(x.spelled[f]) && !x.isLeftToCaller(f, x.spelled[f][0]) {
			continue
		}
		for _, o := range x.ops(f) {
			u := use{f, x.classOfOp(o)}
			if taken := first.of(u); !taken.IsValid() || taken > o.call.Pos() {
				uses = append(uses, u)
			}
		}
	}
	return uses
}

// takesFirst reports whether each release among ops follows the taking of a lock
// with the same text.
func takesFirst(ops []op) bool {
	var taken set
	for _, o := range ops {
		if o.action != release {
			taken |= o.text
		} else if taken&o.text == 0 {
			return false
		}
	}
	return true
}

// isLeftToCaller reports whether f takes a lock at o only if a parameter asks it to, and
// never looks at that again: it releases the lock whoever took it.
func (x *Index) isLeftToCaller(f *code.Func, o op) bool {
	after := code.From(f.Body.List, o.call.Pos(), func(stmt ast.Stmt) ast.Node { return stmt })
	guard, ok := f.Body.List[max(0, len(f.Body.List)-len(after)-1)].(*ast.IfStmt)
	if !ok || len(guard.Body.List) != 1 || code.StatementCall(guard.Body.List[0]) != o.call {
		return false
	}
	terms := x.pkg.Terms(guard.Cond)
	return len(terms) == 1 && slices.ContainsFunc(slices.Collect(f.Sig.Params().Variables()), func(param *types.Var) bool {
		return param == terms[0] && len(x.pkg.Reads(param)) == 1
	})
}

// firstTakes remembers where each function first takes each of its locks.
type firstTakes struct {
	*Index
	in map[*code.Func]map[class]token.Pos
}

func (t firstTakes) of(u use) token.Pos {
	if t.in[u.in] == nil {
		first := map[class]token.Pos{}
		for _, o := range t.ops(u.in) {
			if lock := t.classOfOp(o); !first[lock].IsValid() && (o.action != release && !t.isLeftToCaller(u.in, o) || t.takenByName(u.in, o)) {
				first[lock] = o.call.Pos()
			}
		}
		t.in[u.in] = first
	}
	return t.in[u.in][u.lock]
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
