package remedy

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
)

// Routine turns a lone go statement into a call of poolkit.Start.
//
// It keeps behaviour because Start, like go, begins one goroutine at once, and
// never waits, queues or refuses. The task ignores its context and returns nil,
// so nothing cancels it and nothing is logged; results are dropped as go drops
// them. A panic still ends the process, and the task's own recover still sees it
// first. The operands are evaluated at the same moment: see wrapCall. What
// changes is the goroutine's pprof labels.
//
// The argument fails for a task that calls runtime.Goexit, which Start logs. Nor
// is the fix offered where the start may be repeated. That needs a pool, and the
// finding is all that marks it.
func Routine(m *model.Model, s *model.Start) *analysis.SuggestedFix {
	stmt, ok := s.Node.(*ast.GoStmt)
	if !ok || !m.Options.HasPoolkit() || mayRepeat(m.Code, s) {
		return nil
	}
	p := newPatch(m, stmt)
	p.keepDirectives(stmt)
	p.refuseIf(p.mayExit(s.Tasks()) || m.LibraryCall(stmt.Call) != nil && s.IsNamed()) // pprof.Do would overwrite the labels
	at := stmt.Pos()
	context := p.qualifier("context", at)
	head := fmt.Sprintf("%s.Start(%s.Background(), %s, func(%s.Context) %s ",
		p.qualifier(catalog.PoolkitPath, at), context, p.taskTitle(stmt, stmt.Call.Fun), context, p.predeclared("error", at))
	if literal, ok := stmt.Call.Fun.(*ast.FuncLit); ok && literal.Type.Params.NumFields()+literal.Type.Results.NumFields() == 0 {
		p.replace(at, literal.Body.Pos(), head)
		p.returnNil(literal.Body)
		p.replace(literal.End(), stmt.End(), ")")
	} else {
		p.keepInSight(s)
		p.wrapCall(stmt, head+"{\n", "\nreturn "+p.predeclared("nil", at)+"\n})")
	}
	return p.fix("Start it with poolkit.Start")
}

// mayRepeat reports whether a loop or a callback of the package leads to s. It is
// stricter than the model, which gives a go statement the benefit of the doubt if
// it is a teardown or ends the process, and might not give that to a call.
func mayRepeat(p *code.Package, s *model.Start) bool {
	const mostCalls = 500
	seen := map[*code.Func]bool{nil: true}
	calls := []ast.Node{s.Node}
	for i := 0; i < len(calls); i++ {
		if i == mostCalls || p.LoopAround(calls[i]) != nil {
			return true
		}
		if f := p.Enclosing(calls[i]); !seen[f] {
			seen[f] = true
			callers, all := p.Callers(f)
			if !all && isCallback(p, f, callers) {
				return true
			}
			for _, call := range callers {
				calls = append(calls, call)
			}
			if f.Parent != nil {
				calls = append(calls, f.Node)
			}
		}
	}
	return s.Repeater() != nil || s.Teardown
}

// isCallback reports whether f, whose callers are not all known, is handed on as a value.
func isCallback(p *code.Package, f *code.Func, known []*ast.CallExpr) bool {
	return f.Obj == nil || len(p.Reads(f.Obj)) > len(known)
}

// returnNil gives each exit of body a nil result.
func (p *patch) returnNil(body *ast.BlockStmt) {
	code.InspectOwn(body, func(node ast.Node) {
		if ret, ok := node.(*ast.ReturnStmt); ok {
			p.insert(ret.End(), " "+p.predeclared("nil", ret.Pos()))
		}
	})
	// go vet would report a return that cannot be reached.
	if p.terminates(body) {
		return
	}
	text := "return " + p.predeclared("nil", body.Rbrace-1) + "\n"
	if len(body.List) > 0 && p.line(body.List[len(body.List)-1].End()) == p.line(body.Rbrace) {
		text = "\n" + text
	}
	// Replacing the brace keeps this after whatever another fix adds to the last statement.
	p.overwrite(body.Rbrace, body.End(), text+"}")
}

// mayExit reports whether one of tasks, or a function of the package that they call, ends its goroutine by Goexit.
func (p *patch) mayExit(tasks []*code.Func) bool {
	exits := func(fn *code.Func) bool {
		return slices.ContainsFunc(fn.Calls, func(call *ast.CallExpr) bool {
			name, path := code.CalledName(call), code.PackagePath(p.Callee(call))
			return path == "runtime" && name == "Goexit" ||
				path == "testing" && slices.Contains([]string{"Fatal", "Fatalf", "FailNow", "Skip", "Skipf", "SkipNow"}, name)
		})
	}
	if len(p.Spelled("Goexit"))+len(p.Spelled("testing")) == 0 {
		return false
	}
	seen := map[*code.Func]bool{nil: true}
	for queue := slices.Clone(tasks); len(queue) > 0; queue = queue[1:] {
		if f := queue[0]; !seen[f] {
			if seen[f] = true; exits(f) {
				return true
			}
			for _, call := range f.Calls {
				queue = append(queue, p.Declared(p.Callee(call)), p.FuncAt(ast.Unparen(call.Fun)))
			}
		}
	}
	return false
}
