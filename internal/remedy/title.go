package remedy

import (
	"go/ast"
	"slices"
	"strconv"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
)

var receiverMarks = strings.NewReplacer("(", "", ")", "", "*", "")

// quoted joins the package's name and the parts that are not empty into a string literal.
func (p *patch) quoted(parts ...string) string {
	parts = slices.DeleteFunc(append([]string{p.Types.Name()}, parts...), func(part string) bool { return part == "" })
	return strconv.Quote(receiverMarks.Replace(strings.Join(parts, ".")))
}

// title names something after the declared function around node, and a detail.
func (p *patch) title(node ast.Node, detail string) string {
	if f := p.Enclosing(node); f != nil && f.Outermost().Obj != nil {
		return p.quoted(f.Name(), detail)
	}
	return p.quoted(detail)
}

// taskTitle names a goroutine after the function of this package that it runs, or else after the one that starts it.
func (p *patch) taskTitle(start ast.Node, task ast.Expr) string {
	if fn := p.Named(task); fn != nil && p.Declared(fn) != nil {
		return p.quoted(code.FuncName(fn))
	}
	detail := code.LastName(task)
	if method, ok := ast.Unparen(task).(*ast.SelectorExpr); ok && code.LastName(method.X) != "" {
		detail = code.LastName(method.X) + "." + detail // Run or Serve alone says little
	}
	return p.title(start, detail)
}
