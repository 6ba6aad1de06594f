package advice

import (
	"go/ast"

	"github.com/poolvet/poolvet/internal/code"
)

// Work returns function or, if that is a literal, the function that it is there to call:
// its only one, outside any loop, leaving aside what is deferred and the standard bookkeeping. Else it returns nil.
func Work(p *code.Package, function ast.Expr) (work ast.Expr) {
	literal := p.FuncAt(ast.Unparen(function))
	if literal == nil {
		return function
	}
	for _, call := range literal.Calls {
		_, isDeferred := p.Parent(call).(*ast.DeferStmt)
		_, isLiteral := ast.Unparen(call.Fun).(*ast.FuncLit)
		switch path := code.PackagePath(p.Callee(call)); {
		case isDeferred, p.Builtin(call) != "", p.Info.Types[call.Fun].IsType():
		case path == "sync", path == "sync/atomic", path == "context", path == "runtime/pprof":
		case work != nil, isLiteral, p.LoopAround(call) != nil:
			return nil
		default:
			work = call.Fun
		}
	}
	return work
}
