// Package races finds values that are not safe for concurrent use, and that the
// goroutines of one repeated launch all change with no lock.
package races

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/locks"
)

// A Crowd is a launch of which several goroutines are alive at once.
type Crowd struct {
	Launch ast.Node
	// Loop repeats the launch: a loop, or a library's call that runs a batch. If it
	// is nil, whole calls of the launching function overlap, and share package
	// variables only.
	Loop ast.Node
	Task *code.Func
}

// A Race is an unguarded change to a value that the whole crowd shares.
type Race struct {
	Use        ast.Node
	Value      ast.Expr
	Kind       Kind
	ReadLocked bool // the use holds a lock, but only for reading
}

// An Index remembers what each function changes and calls.
type Index struct {
	pkg      *code.Package
	locks    *locks.Index
	bodies   map[*code.Func]*body
	reported map[ast.Node]bool
}

// New returns an empty index of pkg.
func New(pkg *code.Package, held *locks.Index) *Index {
	return &Index{pkg: pkg, locks: held, bodies: map[*code.Func]*body{}, reported: map[ast.Node]bool{}}
}

// A body is what matters of one function.
type body struct {
	mutations []mutation
	calls     []*ast.CallExpr // of the package's functions, on the same goroutine
	turns     []turn
}

// mostCalls bounds how many of a function's calls are followed, and deepest how
// many calls away from the task.
const (
	mostCalls = 32
	deepest   = 2
)

func (x *Index) body(f *code.Func) *body {
	b := x.bodies[f]
	if b != nil {
		return b
	}
	b = &body{}
	x.bodies[f] = b
	var launched *ast.CallExpr
	f.Inspect(func(n ast.Node) {
		b.mutations = append(b.mutations, x.mutationsAt(n)...)
		if t, ok := x.turnAt(n); ok {
			b.turns = append(b.turns, t)
		}
		switch n := n.(type) {
		case *ast.GoStmt:
			launched = n.Call
		case *ast.CallExpr:
			if n != launched && len(b.calls) < mostCalls && x.pkg.Called(n) != nil {
				b.calls = append(b.calls, n)
			}
		}
	})
	return b
}

// Races returns the crowd's races that no earlier call returned: for each value,
// its first unguarded use in each function.
func (x *Index) Races(crowd Crowd) []Race {
	s := &search{Index: x, Crowd: crowd}
	task := &frame{f: crowd.Task}
	if stmt, ok := crowd.Launch.(*ast.GoStmt); ok {
		task.call = stmt.Call
	}
	s.visit(task, 0)
	return s.races
}

// A search follows one crowd's task through its calls.
type search struct {
	*Index
	Crowd
	races []Race
}

// A frame is a function as the task runs it.
type frame struct {
	f      *code.Func
	call   *ast.CallExpr // what gives it its arguments, if that is known
	caller *frame        // nil for the task
}

func (s *search) visit(in *frame, depth int) {
	b := s.body(in.f)
	var seen []code.Path
	for _, m := range b.mutations {
		if len(seen) == mostCalls || !s.shared(m.value, in) {
			continue
		}
		path := s.pkg.PathOf(m.value)
		if slices.Contains(seen, path) {
			continue
		}
		if cover := s.cover(m.node, in); cover != locks.Locked {
			if seen = append(seen, path); !s.reported[m.node] {
				s.reported[m.node] = true
				s.races = append(s.races, Race{m.node, m.value, m.kind, cover == locks.ReadLocked})
			}
		}
	}
	if depth < deepest {
		for _, call := range b.calls {
			s.visit(&frame{s.pkg.Called(call), call, in}, depth+1)
		}
	}
}
