// Package races finds values that are not safe for concurrent use, and that the
// goroutines of one repeated launch all change with no lock.
package races

import (
	"cmp"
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
	// serves is set if Task is a request handler, which needs no launch.
	serves bool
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
	turns    map[*code.Func][]turn
	claims   map[*code.Func][]claim
	reported map[ast.Node]bool
}

// New returns an empty index of pkg.
func New(pkg *code.Package, held *locks.Index) *Index {
	return &Index{
		pkg:      pkg,
		locks:    held,
		bodies:   map[*code.Func]*body{},
		turns:    map[*code.Func][]turn{},
		claims:   map[*code.Func][]claim{},
		reported: map[ast.Node]bool{},
	}
}

// A body is what matters of one function.
type body struct {
	mutations []mutation
	visits    int
	taken     []locks.Lock // found when needed
	calls     []frame      // of the package's functions, on the same goroutine
}

// mostCalls bounds how many of a function's calls, values, turns and claims are
// followed, and deepest how many calls away from the task.
const (
	mostCalls = 32
	deepest   = 2

	manyMutations = 256
)

func (x *Index) body(f *code.Func) *body {
	b := x.bodies[f]
	if b != nil {
		return b
	}
	b = &body{}
	x.bodies[f] = b
	var launched []*ast.CallExpr
	code.EachStatement(f.Body.List, func(stmt ast.Stmt, _ []ast.Stmt) {
		b.mutations = append(b.mutations, x.assignedBy(stmt)...)
		if launch, ok := stmt.(*ast.GoStmt); ok && len(launched) < mostCalls {
			launched = append(launched, launch.Call)
		}
	})
	for _, call := range f.Calls {
		fn := x.pkg.Callee(call)
		if value, kind := x.changedBy(call, fn); kind != "" {
			b.mutations = append(b.mutations, mutation{call, value, kind})
		} else if len(b.calls) < mostCalls && (fn == nil || fn.Pkg() == x.pkg.Types) && !slices.Contains(launched, call) {
			if callee := x.pkg.Called(call); callee != nil {
				b.calls = append(b.calls, frame{f: callee, call: call})
			}
		}
	}
	slices.SortStableFunc(b.mutations, func(a, b mutation) int { return cmp.Compare(a.node.Pos(), b.node.Pos()) })
	return b
}

// Races returns the crowd's races that no earlier call returned: for each value,
// its first unguarded use in each function.
func (x *Index) Races(crowd Crowd) []Race {
	if loop, ok := crowd.Loop.(*ast.RangeStmt); ok {
		if rounds, known := x.pkg.Int(loop.X); known && rounds <= 1 {
			return nil
		}
	}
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
	if len(b.mutations) > manyMutations {
		if b.visits++; b.visits > mostCalls {
			return // it would be read whole for each launch, of which a huge function may have thousands
		}
	}
	var seen []code.Path
	for _, m := range b.mutations {
		if len(seen) == mostCalls || !s.shared(m.value, in) {
			continue
		}
		path := s.pkg.PathOf(m.value)
		if slices.Contains(seen, path) {
			continue
		}
		if cover := s.cover(m.node, in); cover != locks.Locked && !s.staysEmpty(m) {
			if seen = append(seen, path); !s.reported[m.node] {
				s.reported[m.node] = true
				s.races = append(s.races, Race{m.node, m.value, m.kind, cover == locks.ReadLocked})
			}
		}
	}
	if depth < deepest {
		for _, callee := range b.calls {
			callee.caller = in
			s.visit(&callee, depth+1)
		}
	}
}
