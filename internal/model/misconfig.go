package model

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// A Misconfig is a constant setting that cannot work.
type Misconfig struct {
	Node    ast.Node
	Problem string // and its remedy
}

var consequences = map[catalog.Meaning]string{
	catalog.Hangs:   "every task then waits for good",
	catalog.Skips:   "it then returns with no work done",
	catalog.Invalid: "the library refuses that",
}

func (b *builder) findMisconfigs() {
	for _, lib := range b.LibraryCalls {
		if problem := b.misconfig(lib); problem != "" {
			b.Misconfigs = append(b.Misconfigs, Misconfig{lib.Call, problem})
		}
	}
}

func (b *builder) misconfig(lib *LibraryCall) string {
	row := lib.Row
	if row.Package == catalog.PoolkitPath {
		if reason := b.poolkitRefusal(lib); reason != "" {
			return lib.Name() + " returns an error here: " + reason
		}
		return ""
	}
	if consequence := consequences[b.meaning(lib)]; consequence != "" && !b.isSizedLater(lib) && !b.isOnlyTried(lib) {
		n, _ := b.constantOf(b.limitOf(lib))
		return fmt.Sprintf("%s is given a limit of %d: %s; give it at least 1", lib.Name(), n, consequence)
	}
	if n, known := b.constantOf(lib.arg(row.Pools)); known && n < 1 {
		return fmt.Sprintf("%s is asked for %d pools: %s; ask for at least 1", lib.Name(), n, consequences[catalog.Invalid])
	}
	if row.Role == catalog.Acquire {
		size, _ := b.capacity(b.place(lib.Subject))
		tokens, knowsSize := b.constantOf(size)
		if weight, known := b.Int(lib.arg(row.Limit)); known && knowsSize && tokens > 0 && weight > tokens {
			return fmt.Sprintf("%s asks for %d of %d tokens, and can never have them; ask for at most %d", lib.Name(), weight, tokens, tokens)
		}
	}
	if row.Role == catalog.SetLimit && b.followsSubmit(lib) {
		return lib.Name() + " comes after a task was started, which panics or hangs; set the limit first"
	}
	return ""
}

// isSizedLater reports whether lib makes a pool with no workers, which a later call gives it, or a
// placeholder that another write replaces.
func (b *builder) isSizedLater(lib *LibraryCall) bool {
	pool, holder := b.pools[code.Ref{Expr: lib.Call}], b.Holder(lib.Call, 0)
	isReplaced := holder != nil && holder.IsField() && slices.ContainsFunc(b.Writes(holder), func(w code.Write) bool {
		_, assigns := w.Node.(*ast.AssignStmt)
		return assigns && w.Kind == code.Assigned && w.Value.Expr != lib.Call
	})
	return b.meaning(lib) == catalog.Hangs && (isReplaced || pool != nil && pool.isResized())
}

// isOnlyTried reports whether lib makes a semaphore as a marker: it is put in a context, in a package that tries for tokens and never waits for one.
func (b *builder) isOnlyTried(lib *LibraryCall) bool {
	takes := func(refuses bool) bool {
		return slices.ContainsFunc(b.LibraryCalls, func(take *LibraryCall) bool {
			return take.Row.Role == catalog.Acquire && take.Row.Package == lib.Row.Package && take.Row.Is(catalog.Refuses) == refuses
		})
	}
	with, isPassed := b.Parent(lib.Call).(*ast.CallExpr)
	return isPassed && code.PackagePath(b.Callee(with)) == "context" && takes(true) && !takes(false)
}

// followsSubmit reports whether a group can have tasks running when limit is set on it.
func (b *builder) followsSubmit(limit *LibraryCall) bool {
	f, group := b.Enclosing(limit.Call), b.Root(limit.Subject.Expr)
	if f == nil || group == nil || !slices.ContainsFunc(b.poolsOf(limit.Subject), (*Pool).IsGroup) {
		return false
	}
	graph := b.Graph(f)
	submits := func(step *flow.Step) (found bool) {
		if step.Node != nil {
			code.InspectOwn(step.Node, func(n ast.Node) {
				found = found || b.hasRole(n, catalog.Submit) && b.PathOf(b.LibraryCall(n).Subject.Expr) == b.PathOf(limit.Subject.Expr)
			})
		}
		return found
	}
	waits := func(step *flow.Step) bool { return b.has(b.opsAt(f, step), b.place(limit.Subject), opWait) }
	renews := func(step *flow.Step) bool {
		return slices.ContainsFunc(b.Writes(group), func(w code.Write) bool {
			return w.Kind != code.Addressed && (graph.At(w.Node) == step || step.Loop == w.Node)
		})
	}
	at := graph.At(limit.Call)
	return at != nil && flow.FindBefore(at, submits, flow.Test(waits).Or(renews)) != nil
}
