package locks

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"sync"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// An intent is the evidence that a function means to return holding a lock.
type intent struct {
	declared      bool            // by its name, its comment or what its callers do
	possible      bool            // other code could release the lock
	freesOnError  bool            // some return of an error has released it
	lastReturn    *ast.ReturnStmt // in the text
	freesAtTheEnd bool            // lastReturn is the normal result, and has released it
}

// later stands for more words of the same sentence.
const later = `\b(?:[^.]|\.\S)*\b`

// promisesLock matches a comment that says that a function returns with a lock.
var promisesLock = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(return(s|ed|ing)?|leaves?|keeps?)` + later + `(held|holding|locked)\b` +
		`|\b(held|holds|holding|locked)` + later + `(on|upon|after|when|if)` + later + `(return|succe)` +
		`|\b(callers?|must)` + later + `(unlock|release)`)
})

// keepsOnPurpose reports whether ret may be meant to leave the lock held.
func (h *history) keepsOnPurpose(ret *ast.ReturnStmt) bool {
	in, fails := h.intention(), h.pkg.Fails(h.code, ret)
	switch {
	case in.declared:
		return !fails || !in.freesOnError
	case in.possible:
		return !fails && (ret == in.lastReturn || !in.freesAtTheEnd)
	}
	return false
}

func (h *history) intention() *intent {
	if h.intent != nil {
		return h.intent
	}
	v := h.lock.Var
	in := &intent{possible: v == nil || v.Exported() && !v.Embedded() || v.Kind() == types.ParamVar || h.helpers().partnered[classOf(v)]}
	if decl, ok := h.code.Node.(*ast.FuncDecl); ok {
		in.declared = namesLocking(decl.Name.Name) || promisesLock().MatchString(decl.Doc.Text())
	}
	in.declared = in.declared || slices.ContainsFunc(h.sites(h.code), h.releasedAfter)
	var last *flow.Step
	for step, s := range h.before {
		if ret := step.Return(); ret != nil {
			in.freesOnError = in.freesOnError || s.may&h.bit == 0 && h.pkg.Fails(h.code, ret)
			if last == nil || ret.Pos() > last.Node.Pos() {
				last = step
			}
		}
	}
	if last != nil {
		in.lastReturn = last.Return()
		s := h.before[last]
		in.freesAtTheEnd = (s.may&^s.promised)&h.bit == 0 && !h.refuses(in.lastReturn)
	}
	h.intent = in
	return in
}

// releasedAfter reports whether the function around site goes on to release a
// lock like this one, which it has not taken itself.
func (h *history) releasedAfter(site ast.Node) bool {
	held := false
	for _, o := range h.ops(h.pkg.Enclosing(site)) {
		if h.classOfOp(o) != classOf(h.lock.Var) {
			continue
		}
		if o.call.Pos() > site.Pos() {
			return !held && o.action == release
		}
		held = held || o.action != release
	}
	return false
}

// refuses reports whether ret says that the function did not get what it was asked for.
func (h *history) refuses(ret *ast.ReturnStmt) bool {
	return h.pkg.Fails(h.code, ret) || slices.ContainsFunc(ret.Results, func(result ast.Expr) bool {
		value := h.pkg.Info.Types[result]
		if value.IsNil() {
			return result == ret.Results[0] && !code.IsError(h.code.Sig.Results().At(0).Type())
		}
		return value.Value != nil && value.Value.Kind() == constant.Bool && !constant.BoolVal(value.Value)
	})
}
