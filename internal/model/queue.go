package model

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A Queue is a buffered channel, a library's queue or a hand-written backlog.
type Queue struct {
	Node     ast.Node // where it is made; a backlog, where it grows
	Name     string
	Capacity Size
	Lib      *LibraryCall // the constructor, for a library's queue
	Backlog  *Backlog     // for a hand-written one
}

func (b *builder) findQueues() {
	tokens := map[ast.Expr]bool{}
	for _, s := range b.Starts {
		tokens[s.limitSize()] = true
	}
	for _, call := range b.Makes {
		q := &Queue{Node: call, Capacity: Size{Expr: call.Args[1], At: call, Input: b.inputOf(call.Args[1])}}
		if n, known := b.Int(call.Args[1]); tokens[call.Args[1]] {
			continue
		} else if known && n > b.Options.MaxQueue && !takesNoRoom(code.Shape(b.TypeOf(call)).(*types.Chan)) {
			q.Capacity.Excess = Huge
		}
		b.addQueue(q, "a channel")
	}
	for _, lib := range b.LibraryCalls {
		if lib.Row.Role != catalog.NewQueue {
			continue
		}
		q := &Queue{Node: lib.Call, Lib: lib, Capacity: b.size(lib, b.Options.MaxQueue)}
		if lib.Row.Is(catalog.NoLimit) || slices.ContainsFunc(b.optionsOf(lib), func(o *LibraryCall) bool { return o != nil && o.Row.Is(catalog.NoLimit) }) {
			q.Capacity.Excess = Unlimited
		}
		if v := b.Holder(lib.Call, 0); v != nil && q.Capacity.Excess == Unlimited && b.isLimited(&container{v: v}) {
			q.Capacity.Excess = NoExcess
		}
		b.addQueue(q, cmp.Or(lib.Subject.String(), lib.Name()))
	}
}

func (b *builder) addQueue(q *Queue, unnamed string) {
	if q.Name = unnamed; b.Holder(q.Node.(ast.Expr), 0) != nil {
		q.Name = b.Holder(q.Node.(ast.Expr), 0).Name()
	}
	if q.Capacity.Excess != NoExcess && b.isVouchedFor(q.Node) {
		q.Capacity.Excess = NoExcess
	}
	b.Queues = append(b.Queues, q)
}

// An Oversize is a hand-written pool whose size is a limit in name only.
type Oversize struct {
	Name string // of the limiter or function; "" for a loop of workers
	Size Size
}

func (b *builder) findOversizes() {
	seen := map[ast.Expr]bool{}
	for _, s := range b.Starts {
		size, name := s.limitSize(), ""
		if s.Limit != nil {
			name = s.Limit.Name
		} else if s.loop != nil {
			size = b.count(s.loop)
		}
		if s.Verdict != Pooled || size == nil || seen[size] || !code.IsBasic(b.TypeOf(size), types.IsInteger) {
			continue
		}
		seen[size] = true
		if !s.IsCall() || s.Limit == nil {
			b.noteSizeSlots(size)
		}
		if n, known := b.constantOf(size); known && n > b.Options.MaxWorkers && (s.Limit == nil || s.Limit.Kind == Token && !s.Limit.IsWeighed) {
			at := s.Node
			if s.Limit != nil {
				at = b.Parent(size)
			}
			b.Oversizes = append(b.Oversizes, Oversize{name, Size{Expr: size, At: at, Excess: Huge}})
		}
	}
	for _, pool := range b.Pools {
		b.noteSizeSlots(pool.Workers.Expr)
	}
	b.eachImportedUse(func(f *FuncSummary) bool { return len(f.Sizes) > 0 }, func(summary *FuncSummary, invocations []invocation) {
		for _, inv := range invocations {
			for _, slot := range summary.Sizes {
				if arg := b.Arg(inv.call, slot).Expr; inv.direct && arg != nil {
					b.checkSize(inv.call, arg)
				}
			}
		}
	})
}

// checkSize judges the number of workers that call asks another package for.
func (b *builder) checkSize(call *ast.CallExpr, workers ast.Expr) {
	size := Size{Expr: workers, At: call, Input: b.inputOf(workers), Excess: InputSized}
	if n, known := b.constantOf(workers); known && n > b.Options.MaxWorkers {
		size.Excess = Huge
	} else if size.Input == nil {
		b.noteSizeSlots(workers)
		return
	}
	if !b.isVouchedFor(call) {
		b.Oversizes = append(b.Oversizes, Oversize{code.Text(call.Fun), size})
	}
}

// noteSizeSlots records the parameters that become size unchanged.
func (b *builder) noteSizeSlots(size ast.Expr) {
	if size == nil || b.Ref(size).Var == nil {
		return
	}
	for _, v := range b.Trace(b.Ref(size)).Vars {
		writes := b.Writes(v)
		if len(writes) != 1 || b.isCapped(v) {
			return
		}
		if f := b.FuncAt(writes[0].Node); writes[0].Kind == code.Passed && !slices.Contains(b.sizeSlots[f], f.Slot(v)) {
			b.sizeSlots[f] = append(b.sizeSlots[f], f.Slot(v))
		}
	}
}
