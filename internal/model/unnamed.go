package model

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// An Unnamed is a pool or a set of workers that a profile cannot tell from any other.
// One of Lib, Pool and Workers is set.
type Unnamed struct {
	Node    ast.Node
	Lib     *LibraryCall // a constructor that could be given a name
	Pool    *Pool        // of a library that has no names
	Workers *Start       // hand-written
}

func (b *builder) findUnnamed() {
	for _, lib := range b.LibraryCalls {
		if b.lacksName(lib) {
			b.Unnamed = append(b.Unnamed, Unnamed{Node: lib.Call, Lib: lib})
		}
	}
	for _, pool := range b.Pools {
		if b.isAnonymous(pool) {
			b.Unnamed = append(b.Unnamed, Unnamed{Node: pool.Node, Pool: pool})
		}
	}
	for _, s := range b.Starts {
		if s.Verdict == Pooled && s.Outlives && b.startsWorkers(s) && !s.IsNamed() && !b.inheritsLabels(s) && !b.isTaskKnownElsewhere(s) {
			b.Unnamed = append(b.Unnamed, Unnamed{Node: s.Node, Workers: s})
		}
	}
}

func (b *builder) lacksName(lib *LibraryCall) bool {
	name := lib.arg(lib.Row.Label)
	if lib.Row.Is(catalog.Configured) {
		name = lib.arg(1)
	}
	if name == nil {
		return lib.Row.Is(catalog.Nameless)
	}
	if !code.IsBasic(b.TypeOf(name), types.IsString) {
		fields := b.fieldsOf(b.Ref(name))
		if name = fields["Name"].expr; name == nil {
			return fields != nil && !fields["Name"].hidden
		}
	}
	value := b.Constant(name)
	return value != nil && strings.TrimSpace(constant.StringVal(value)) == ""
}

// isAnonymous reports whether pool is long-lived, cannot be named, and runs no task that names itself.
func (b *builder) isAnonymous(pool *Pool) bool {
	row := pool.Row
	if row.Role != catalog.NewPool || row.Label != 0 || row.Is(catalog.Configured|catalog.Group) || pool.holder == nil {
		return false
	}
	if code.IsLocal(pool.holder) && !pool.Func.RunsOnce() && b.FateOf(pool.holder, b.keepsNothing) == code.Dropped {
		return false
	}
	tasks := []*task{b.newTask(pool.Lib.arg(row.Task), nil)}
	for _, s := range pool.Submits {
		if tasks = append(tasks, s.task); s.Lib != nil && s.Lib.Row.Task != 0 && s.task.launches() != nil {
			for _, f := range b.functions(s.Lib.arg(s.Lib.Row.Task)) {
				tasks = append(tasks, &task{ops: b.ops(f)})
			}
		}
	}
	return (row.Task != 0 || len(pool.Submits) > 0) && !slices.ContainsFunc(tasks, func(t *task) bool { return hasKind(t.ops, opLabel) })
}

// startsWorkers reports whether s starts the workers of a hand-written pool.
func (b *builder) startsWorkers(s *Start) bool {
	if s.Lib != nil && s.Lib.Row.Role != catalog.Launch && !slices.ContainsFunc(s.Pools, (*Pool).isBoundless) {
		return false
	}
	if s.leak != nil && s.leak.many.Frequency == Fixed {
		return false
	}
	if s.Limit != nil {
		return s.Limit.Kind == Counter && s.task.lasting && s.leak == nil
	}
	return s.Repeat.Frequency == Fixed && (s.task.lasting || s.loop != nil && b.count(s.loop) != nil && code.IsBasic(b.TypeOf(b.count(s.loop)), types.IsInteger))
}

// isTaskKnownElsewhere reports whether the body of the workers is out of sight, and may name them.
func (b *builder) isTaskKnownElsewhere(s *Start) bool {
	return len(s.task.funcs) == 0 && (s.leak == nil || s.leak.launches != code.NoSlot)
}

// inheritsLabels reports whether the starter has named itself, which its goroutines inherit.
func (b *builder) inheritsLabels(s *Start) bool {
	for f := s.Func; f != nil; f = f.Parent {
		if slices.ContainsFunc(b.ops(f), func(o op) bool {
			lib := b.LibraryCall(o.node)
			return o.kind == opLabel && o.node.Pos() < s.Node.Pos() && (lib == nil || lib.Row.Task == 0 || code.Within(s.Node, o.node))
		}) {
			return true
		}
	}
	return false
}
