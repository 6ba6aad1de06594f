package remedy

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
)

// TakeFirst moves the send on a semaphore from the top of a goroutine to just before its start.
//
// It keeps behaviour because the work was limited already: a task did nothing
// before it had a token, and gave that back last. Only the place of waiting moves,
// from the tasks to their starter. The starter loses nothing by that, since its
// loop has no effect but to start them, and it goes straight on to wait for them
// all. Tasks now get their tokens in the loop's order, which they always might
// have; as they meet on no other channel, none can be counting on another order.
//
// The argument fails for a loop over a channel or an iterator, whose producer
// would be held back, and for a take that can fail, such as a select.
func TakeFirst(m *model.Model, s *model.Start) *analysis.SuggestedFix {
	if s.Flaw.Kind != model.TakenInside || s.IsCall() {
		return nil
	}
	t := &takeMover{patch: newPatch(m, s.Node), model: m}
	if !t.findTask(s) || !t.findWait() || !t.findTake() || s.MeetsOthers(t.Ref(t.take.Chan)) {
		return nil
	}
	t.moveBefore(t.take, t.task.Body, t.start)
	return t.fix("Take the semaphore before the goroutine starts")
}

// A takeMover holds the parts of the pattern, as they are found.
type takeMover struct {
	*patch
	model *model.Model
	start ast.Stmt
	call  *ast.CallExpr
	task  *ast.FuncLit
	loop  ast.Stmt  // the one that the wait follows
	group code.Path // what it waits for
	take  *ast.SendStmt
}

func (t *takeMover) findTask(s *model.Start) bool {
	if stmt, ok := s.Node.(*ast.GoStmt); ok {
		t.start, t.call = stmt, stmt.Call
		t.task, _ = ast.Unparen(stmt.Call.Fun).(*ast.FuncLit)
	} else if stmt, ok := t.Parent(s.Node).(*ast.ExprStmt); ok && t.groupOf(s.Node, "Go") != (code.Path{}) {
		t.start, t.call = stmt, s.Lib.Call
		t.task, _ = ast.Unparen(s.Lib.Task()).(*ast.FuncLit)
	}
	if t.task == nil {
		return false
	}
	_, inBlock := t.Parent(t.start).(*ast.BlockStmt)
	return inBlock
}

// groupOf returns the sync.WaitGroup whose method node calls, or the zero Path.
func (t *takeMover) groupOf(node ast.Node, method string) code.Path {
	call, _ := node.(*ast.CallExpr)
	if call == nil {
		call = code.StatementCall(node)
	}
	if lib := t.model.LibraryCall(call); lib != nil && lib.Row.Package == "sync" && lib.Row.Type == "WaitGroup" && lib.Row.Name == method {
		if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
			return t.OwnerPath(selector)
		}
	}
	return code.Path{}
}

// findWait finds the loop around the start that a wait follows, if all it does is start tasks.
func (t *takeMover) findWait() bool {
	for loop := t.LoopAround(t.start); loop != nil; loop = t.LoopAround(loop) {
		next := t.Following(loop)
		if len(next) == 0 {
			continue
		}
		if wait, ok := next[0].(*ast.ExprStmt); ok && t.groupOf(wait, "Wait").Root != nil {
			t.loop, t.group = loop, t.groupOf(wait, "Wait")
			return t.isInert(loop)
		}
	}
	return false
}

var purePackages = []string{"strings", "strconv", "path"}

// isInert reports whether root, but for the start, only computes: it cannot block, leave, or be seen from outside.
func (t *takeMover) isInert(root ast.Node) bool {
	inert := true
	ast.Inspect(root, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.ReturnStmt, *ast.DeferStmt, *ast.SendStmt, *ast.SelectStmt:
			inert = false
		case *ast.GoStmt:
			inert = inert && n == t.start
		case *ast.BranchStmt:
			inert = inert && n.Label == nil
		case *ast.UnaryExpr:
			inert = inert && n.Op != token.ARROW
		case *ast.RangeStmt:
			inert = inert && !code.IsChan(t.TypeOf(n.X)) && !code.IsFunc(t.TypeOf(n.X))
		case *ast.CallExpr:
			inert = inert && (n == t.call || t.isPure(n))
		}
		return inert
	})
	return inert
}

func (t *takeMover) isPure(call *ast.CallExpr) bool {
	if builtin := t.Builtin(call); builtin != "" {
		return slices.Contains([]string{"len", "cap", "min", "max", "make", "new", "append"}, builtin)
	}
	fn := t.Callee(call)
	return t.Info.Types[call.Fun].IsType() || t.groupOf(call, "Add") == t.group ||
		slices.Contains(purePackages, code.PackagePath(fn)) && fn.Signature().Recv() == nil &&
			!slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return code.IsFunc(t.TypeOf(arg)) })
}

// findTake finds the send, if only deferred bookkeeping comes before it, the
// token comes back at the end, and the task counts for the group that is waited for.
func (t *takeMover) findTake() bool {
	body := t.task.Body.List
	at := slices.IndexFunc(body, func(stmt ast.Stmt) bool { _, ok := stmt.(*ast.DeferStmt); return !ok })
	if at < 0 {
		return false
	}
	if t.take, _ = body[at].(*ast.SendStmt); t.take == nil || !t.isMovable() {
		return false
	}
	gives, dones, lastGive := 0, 0, 0
	for i, stmt := range body {
		steps := t.deferred(stmt)
		if steps == nil && i > at && !slices.ContainsFunc(body[i:], func(s ast.Stmt) bool { return !t.isBookkeeping(s) }) {
			steps = body[i : i+1]
		}
		for _, step := range steps {
			if t.isGive(step) {
				gives, lastGive = gives+1, i
			} else if t.isBookkeeping(step) {
				dones++
			}
		}
	}
	// Whatever was deferred before the give runs after it, with no token.
	for _, stmt := range body[:max(at, lastGive+1)] {
		if slices.ContainsFunc(t.deferred(stmt), func(step ast.Stmt) bool { return !t.isBookkeeping(step) }) {
			return false
		}
	}
	return gives == 1 && (dones == 1 || t.groupOf(t.call, "Go") == t.group) && t.channelsMentioned() == 2
}

// deferred returns the statements that stmt defers, or nil.
func (t *takeMover) deferred(stmt ast.Stmt) []ast.Stmt {
	later, ok := stmt.(*ast.DeferStmt)
	if !ok {
		return nil
	}
	if literal, ok := later.Call.Fun.(*ast.FuncLit); ok && len(later.Call.Args) == 0 {
		return literal.Body.List
	}
	return []ast.Stmt{stmt}
}

func (t *takeMover) isBookkeeping(stmt ast.Stmt) bool {
	return t.isGive(stmt) || t.groupOf(stmt, "Done") == t.group
}

func (t *takeMover) isGive(stmt ast.Stmt) bool {
	if expr, ok := stmt.(*ast.ExprStmt); ok {
		receive, ok := ast.Unparen(expr.X).(*ast.UnaryExpr)
		return ok && receive.Op == token.ARROW && t.PathOf(receive.X) == t.PathOf(t.take.Chan)
	}
	return false
}

// isMovable reports whether the send means the same before the start, and would limit the loop there.
func (t *takeMover) isMovable() bool {
	for node := range ast.Preorder(t.take) {
		if ident, ok := node.(*ast.Ident); ok && t.Info.Uses[ident] != nil && t.Info.Uses[ident].Pkg() == t.Types && t.DeclaredIn(t.Info.Uses[ident], t.loop) {
			return false
		}
	}
	origins := t.Trace(t.Ref(t.take.Chan)).Origins
	return t.isInert(t.take.Chan) && t.isInert(t.take.Value) && !slices.ContainsFunc(t.model.Queues, func(q *model.Queue) bool {
		return q.Capacity.Input != nil && slices.ContainsFunc(origins, func(origin code.Ref) bool { return origin.Expr == q.Node })
	})
}

// channelsMentioned counts the expressions in the start that are channels.
func (t *takeMover) channelsMentioned() (n int) {
	ast.Inspect(t.start, func(node ast.Node) bool {
		if expr, ok := node.(ast.Expr); ok && code.IsChan(t.TypeOf(expr)) {
			n++
			return false
		}
		return true
	})
	return n
}
