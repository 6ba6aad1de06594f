// Package inventory lists a package's starts, pools and queues, each with its
// bound in the user's own terms. It only words what the model has concluded.
package inventory

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"path/filepath"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
)

// A Kind is what an item is.
type Kind string

// The kinds.
const (
	Start Kind = "start"
	Pool  Kind = "pool"
	Queue Kind = "queue"
)

// A Growth says what an item's number of goroutines or entries depends on. Earlier ones are worse.
type Growth uint8

// The growths.
const (
	Unbounded Growth = iota // on load
	Input                   // on the size of a collection
	Bounded                 // on a number that the code or its configuration fixes
	Single                  // on nothing: it is one
)

func (g Growth) String() string { return [...]string{"unbounded", "input", "bounded", "single"}[g] }

// notInSight stands for a bound whose value is set elsewhere.
const notInSight = "not in sight"

// An Item is one start, pool or queue. It refers to no syntax or types.
type Item struct {
	Kind   Kind
	Name   string // what a start runs; the variable that holds a pool or queue
	Label  string // the name that it has in profiles or metrics, where that is in sight
	Growth Growth
	Bound  string
	Value  int64 // of Bound, if that is a positive constant
	Reason string
	// Sites are where rules report it. The first is where it is written.
	Sites []token.Pos

	// The caller, which knows files and findings, fills in the rest.
	Position          token.Position
	Package, Function string
	Marks             []Mark
	Generated         bool // in a generated file, where no rule reports
}

// A Mark is a finding at an item.
type Mark struct {
	Rule   string `json:"rule"`
	Status string `json:"status"`
}

// A lister words the items of one model.
type lister struct{ *model.Model }

// List returns the items of a package.
func List(m *model.Model) (items []Item) {
	l := lister{m}
	for _, s := range m.Starts {
		items = append(items, l.start(s))
	}
	for _, lib := range m.LibraryCalls {
		// Any other batch has workers of its own, and is a pool.
		if lib.Row.Role == catalog.Batch && lib.Row.Subject != 0 {
			items = append(items, l.batch(lib))
		}
	}
	for _, pool := range m.Pools {
		items = append(items, l.pool(pool)...)
	}
	for _, oversize := range m.Oversizes {
		items = append(items, l.oversize(oversize))
	}
	for _, queue := range m.Queues {
		items = append(items, l.queue(queue))
	}
	return items
}

// Compare orders items worst first: by growth, by kind, larger constants before smaller ones, and by position.
func Compare(a, b Item) int {
	rank := map[Kind]int{Start: 0, Pool: 1, Queue: 2}
	return cmp.Or(
		cmp.Compare(a.Growth, b.Growth),
		cmp.Compare(rank[a.Kind], rank[b.Kind]),
		cmp.Compare(b.Value, a.Value),
		cmp.Compare(filepath.ToSlash(a.Position.Filename), filepath.ToSlash(b.Position.Filename)),
		cmp.Compare(a.Position.Line, b.Position.Line),
		cmp.Compare(a.Position.Column, b.Position.Column),
		cmp.Compare(a.Reason, b.Reason),
	)
}

// boundBy makes size the item's bound.
func (l lister) boundBy(item *Item, size ast.Expr) {
	item.Growth, item.Bound = Bounded, code.Text(l.unconverted(size))
	if n, known := l.Code.Int(size); known && n > 0 {
		item.Value = n
	}
	if item.Value == 1 {
		item.Growth = Single
	}
}

// unconverted returns size without the conversion that a library's signature asks for.
func (l lister) unconverted(size ast.Expr) ast.Expr {
	if call, ok := size.(*ast.CallExpr); ok && l.Code.Info.Types[call.Fun].IsType() {
		return call.Args[0]
	}
	return size
}

// label returns the name that expr is, or that it has in its field Name.
func (l lister) label(expr ast.Expr) string {
	if expr == nil {
		return ""
	}
	if config, ok := l.Code.Resolve(expr).(*ast.CompositeLit); ok {
		return l.label(code.Field(config, "Name"))
	}
	if value := l.Code.Constant(expr); value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return code.Text(expr)
}

// vouched returns the reason of the bounded directive that covers node, or "".
func (l lister) vouched(node ast.Node) string {
	for ; node != nil; node = l.Code.Parent(node) {
		if d := l.Directives.Bounded(node); d != nil {
			return "//poolvet:bounded " + d.Reason
		}
	}
	return ""
}
