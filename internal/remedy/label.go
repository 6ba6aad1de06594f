package remedy

import (
	"fmt"
	"go/ast"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/model"
)

// LabelWorkers gives hand-written workers the pprof label "pool".
//
// It keeps behaviour because only profiles and tracebacks read a goroutine's
// labels, and setting them neither blocks nor fails. They are set on the worker's
// own goroutine, never the starter's, in place of those that it inherited by
// chance. A literal gets one more statement at its top, so its returns, defers and
// recover mean what they did. Any other call moves under pprof.Do, with its
// operands evaluated at the same moment: see wrapCall.
//
// The argument fails where the task is given to code that may reuse its
// goroutine, which would keep the label.
func LabelWorkers(m *model.Model, s *model.Start) *analysis.SuggestedFix {
	stmt, isGo := s.Node.(*ast.GoStmt)
	var task ast.Expr
	switch {
	case s.IsCall():
		return nil
	case isGo:
		task = stmt.Call.Fun
	case s.Lib.Row.Role == catalog.Launch, s.Lib.Row.Package == "golang.org/x/sync/errgroup":
		task = s.Lib.Task()
	}
	literal, isLiteral := ast.Unparen(task).(*ast.FuncLit)
	if !isLiteral && !isGo {
		return nil
	}
	p, at := newPatch(m, s.Node), s.Node.Pos()
	if isLiteral {
		at = literal.Body.Lbrace + 1
	}
	context, pprof := p.qualifier("context", at), p.qualifier("runtime/pprof", at)
	labels := fmt.Sprintf(`%s.Background(), %s.Labels("pool", %s)`, context, pprof, p.taskTitle(s.Node, task))
	if isLiteral {
		p.prepend(literal.Body, fmt.Sprintf("%s.SetGoroutineLabels(%s.WithLabels(%s))", pprof, pprof, labels))
	} else {
		p.keepDirectives(stmt)
		p.keepInSight(s)
		p.wrapCall(stmt, fmt.Sprintf("go %s.Do(%s, func(%s.Context) {\n", pprof, labels, context), "\n})")
	}
	return p.fix("Label the workers")
}

// prepend makes text the first statement of body. A comment beside the brace stays there.
func (p *patch) prepend(body *ast.BlockStmt, text string) {
	next := body.Rbrace
	if len(body.List) > 0 {
		next = body.List[0].Pos()
	}
	if p.line(next) == p.line(body.Lbrace) {
		p.overwrite(body.Lbrace, body.Lbrace+1, "{\n"+text+"\n")
	} else {
		p.insert(p.lineEnd(body.Lbrace+1), "\n"+text)
	}
}
