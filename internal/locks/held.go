package locks

import (
	"go/ast"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/flow"
)

// A state is what is known of a function's locks before a step.
type state struct {
	must      set // held on every path
	may       set // held on some path
	exclusive set // held for writing on some path
	promised  set // on some path, released by a deferred call or by other code
}

func (a state) join(b state) state {
	return state{a.must & b.must, a.may | b.may, a.exclusive | b.exclusive, a.promised | b.promised}
}

func (fn *function) across(step *flow.Step, edge int, s state) state {
	for _, e := range fn.at[step] {
		if e.edge != everyEdge && e.edge != edge {
			continue
		}
		switch e.action {
		case acquire, try:
			if s.may |= e.locks; !e.shared {
				s.exclusive |= e.locks
			}
			if e.action == acquire {
				s.must |= e.locks
			}
		case release:
			s.must, s.may, s.exclusive = s.must&^e.locks, s.may&^e.locks, s.exclusive&^e.locks
		case mayRelease:
			s.must &^= e.locks
		case handOver:
			s.must, s.promised = s.must&^e.locks, s.promised|e.locks
		case promise:
			s.promised |= e.locks
		}
	}
	return s
}

// Held returns the locks that the function around node has taken, and certainly
// still holds, when it evaluates node.
func (x *Index) Held(node ast.Node) (held []Lock) {
	f := x.pkg.Enclosing(node)
	if len(x.ops(f)) == 0 {
		return nil
	}
	fn := x.function(f)
	s := fn.before[fn.graph.At(node)]
	for i, lock := range fn.locks {
		if s.must&(1<<i) != 0 {
			lock.Shared = s.exclusive&(1<<i) == 0
			held = append(held, lock)
		}
	}
	return held
}

// A Cover is the strongest lock that may be held somewhere.
type Cover uint8

// The covers.
const (
	Bare Cover = iota
	ReadLocked
	Locked
)

// CoverAt returns the strongest lock that the function around node may hold
// there. Where the code is not plain, it says Locked.
func (x *Index) CoverAt(node ast.Node) Cover {
	f := x.pkg.Enclosing(node)
	if f == nil {
		return Bare
	}
	if first := x.firstUnfollowed(f); first != nil && first.Pos() < node.Pos() {
		return Locked
	}
	if cover, plain := x.plainCover(f, node); plain {
		return cover
	}
	fn := x.function(f)
	switch s := fn.before[fn.graph.At(node)]; {
	case s.exclusive != 0 || len(fn.locks) == mostLocks:
		return Locked
	case s.may != 0:
		return ReadLocked
	}
	return Bare
}

// plainCover is CoverAt where the text shows it: right after a Lock in a block
// around node, or before all ops and outside loops.
func (x *Index) plainCover(f *code.Func, node ast.Node) (cover Cover, plain bool) {
	ops := x.spelled[f]
	earlier := ops[:len(ops)-len(code.From(ops, node.Pos(), op.node))]
	if len(earlier) == 0 {
		return Bare, len(ops) == 0 || x.pkg.LoopAround(node) == nil
	}
	last := earlier[len(earlier)-1]
	stmt, isStatement := x.pkg.Parent(last.call).(*ast.ExprStmt)
	return Locked, isStatement && last.action == acquire && !last.shared && code.Within(node, x.pkg.Parent(stmt)) && x.isReal(last)
}

// firstUnfollowed returns the node from which on f may hold a lock that it has
// not taken by a plain Lock call, or nil.
func (x *Index) firstUnfollowed(f *code.Func) ast.Node {
	first, known := x.unfollowed[f]
	if known {
		return first
	}
	if len(x.helpers().released[f]) > 0 {
		first = f.Body
	} else if i := slices.IndexFunc(f.Calls, x.takesLock); i >= 0 {
		first = f.Calls[i]
	}
	x.unfollowed[f] = first
	return first
}

// takesLock reports whether call, which is no op, may return holding a lock.
func (x *Index) takesLock(call *ast.CallExpr) bool {
	if o, ok := spelledOp(call); ok && x.isReal(o) {
		return false
	}
	if ops := x.ops(x.pkg.Declared(x.pkg.Callee(call))); len(ops) > 0 && ops[len(ops)-1].action != release {
		return true
	}
	return namesLocking(code.CalledName(call))
}
