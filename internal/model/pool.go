package model

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// An Excess is a way for a number of workers or items to have no real bound.
type Excess uint8

// The excesses.
const (
	NoExcess   Excess = iota
	Unlimited         // no limit at all
	Huge              // a constant above the threshold
	InputSized        // the length of the input
)

// A Size is a number of workers or items.
type Size struct {
	Expr   ast.Expr // nil if none is written
	At     ast.Node // where it is set
	Excess Excess
	Input  ast.Expr // for InputSized
}

// A fullness is what a pool does with a task when it has no room.
type fullness uint8

const (
	undecided fullness = iota // set out of sight
	blocks
	refuses
	runsInline
	discards
	neverFull
)

// A Pool is a library's pool or group, or the workers of one batch call.
type Pool struct {
	Node    ast.Node // where it is made
	Func    *code.Func
	Row     *catalog.Row
	Lib     *LibraryCall // nil for a zero value
	Name    string       // the variable that holds it, or else its constructor
	Workers Size
	Queue   Size
	Label   ast.Expr // its name, where it takes one and that is in sight
	Submits []*Start
	// Feeder is the submit, or call of one, that is repeated most.
	Feeder *Start

	holder   *types.Var
	onFull   fullness
	recovers bool
	escapes  bool // to code that may set its limit
}

// IsGroup reports whether p is a group, which is harmless with no limit until it is fed repeatedly.
func (p *Pool) IsGroup() bool { return p.Row.Is(catalog.Group) }

func (p *Pool) isBoundless() bool {
	return p.Workers.Excess == Unlimited && !p.escapes || p.Queue.Excess == Unlimited
}

// Grows reports whether the pool has no bound, and nothing in front of it makes up for that.
func (p *Pool) Grows() bool {
	if p.IsGroup() {
		return p.isBoundless() && p.Feeder != nil
	}
	return p.isBoundless() && (len(p.Submits) == 0 || slices.ContainsFunc(p.Submits, func(s *Start) bool { return s.Verdict != Pooled }))
}

// IsBlamedOnPool reports whether s submits to a pool that is the place to fix it.
func (s *Start) IsBlamedOnPool() bool { return slices.ContainsFunc(s.Pools, (*Pool).Grows) }

// IsForeignSubmit reports whether s leads to a group with no limit that another package makes.
func (s *Start) IsForeignSubmit() bool { return s.leak != nil && s.leak.pooled && len(s.Pools) == 0 }

func (b *builder) findPools() {
	for _, lib := range b.LibraryCalls {
		switch row := lib.Row; {
		case row.Role == catalog.NewPool, row.Is(catalog.DefaultPool), row.Role == catalog.Batch && row.Subject == 0:
			b.addPool(code.Ref{Expr: lib.Call}, lib.Call, row, lib)
		}
	}
	for _, lib := range b.LibraryCalls {
		if lib.Row.Role == catalog.SetLimit {
			for _, pool := range b.poolsOf(lib.Subject) {
				b.setLimit(pool, lib)
			}
		}
	}
}

func (b *builder) addPool(key code.Ref, node ast.Node, row *catalog.Row, lib *LibraryCall) *Pool {
	p := &Pool{Node: node, Func: b.Enclosing(node), Row: row, Lib: lib, holder: key.Var, onFull: blocks, recovers: row.Is(catalog.Recovers)}
	if key.Expr != nil {
		p.holder, p.Name = b.Holder(b.endOfChain(key.Expr), 0), code.Text(key.Expr)
	}
	if lib != nil {
		p.Name = lib.Name()
	}
	if p.holder != nil && row.Role == catalog.NewPool {
		p.Name = p.holder.Name()
	}
	p.Workers.At, p.Queue.At = node, node
	if row.Is(catalog.Group | catalog.NoLimit | catalog.DefaultPool) {
		p.Workers.Excess = Unlimited
	}
	if row.Is(catalog.EndlessQueue) {
		p.Queue.Excess = Unlimited
	}
	if lib != nil {
		b.configure(p, lib)
	}
	if b.isVouchedFor(node) {
		p.Workers.Excess, p.Queue.Excess = NoExcess, NoExcess
	}
	b.pools[key] = p
	b.Pools = append(b.Pools, p)
	return p
}

// endOfChain returns the last of the builder calls that are chained to expr.
func (b *builder) endOfChain(expr ast.Expr) ast.Expr {
	for {
		method, ok := b.Parent(expr).(*ast.SelectorExpr)
		if !ok || !b.hasRole(b.CallOf(method), catalog.Derive, catalog.SetLimit) {
			return expr
		}
		expr = b.CallOf(method)
	}
}

// poolsOf returns the pools made in this package that ref may be.
func (b *builder) poolsOf(ref code.Ref) (pools []*Pool) {
	if ref.IsZero() {
		return nil
	}
	value := b.Trace(ref)
	for _, origin := range value.Origins {
		pool := b.pools[origin]
		_, isLiteral := origin.Expr.(*ast.CompositeLit)
		if row := b.zeroPoolRow(b.TypeOf(origin.Expr)); pool == nil && row != nil && (isLiteral || b.Builtin(origin.Expr) == "new") {
			pool = b.addPool(origin, origin.Expr, row, nil)
		}
		if pool != nil {
			pools = append(pools, pool)
		}
	}
	for _, v := range value.Vars {
		pool := b.pools[code.Ref{Var: v}]
		if row := b.zeroPoolRow(v.Type()); pool == nil && row != nil && b.staysZero(v) {
			pool = b.addPool(code.Ref{Var: v}, b.declaration(v), row, nil)
		}
		if pool != nil {
			pools = append(pools, pool)
		}
	}
	return pools
}

func (b *builder) zeroPoolRow(t types.Type) *catalog.Row { return b.typeRow(t, catalog.NewPool) }

// staysZero reports whether v is a group in its own right, that only this package can set up.
func (b *builder) staysZero(v *types.Var) bool {
	return code.Deref(v.Type()) == v.Type() && v.Pkg() == b.Types && b.declaration(v) != nil &&
		(!b.Trace(code.Ref{Var: v}).Open || v.Embedded()) &&
		!slices.ContainsFunc(b.Writes(v), func(w code.Write) bool { return w.Kind != code.Zeroed && w.Kind != code.Addressed })
}

// declaration returns the identifier that declares v, or nil.
func (b *builder) declaration(v *types.Var) ast.Node {
	for _, ident := range b.Spelled(v.Name()) {
		if b.Info.Defs[ident] == v {
			return ident
		}
	}
	return nil
}

// configure reads the arguments of the call that makes p.
func (b *builder) configure(p *Pool, lib *LibraryCall) {
	row := lib.Row
	if row.Is(catalog.Configured) {
		b.readConfig(p)
		return
	}
	p.Label = lib.arg(row.Label)
	if row.Limit != 0 || row.LimitField != "" {
		p.Workers = b.workers(lib)
	}
	for _, option := range b.optionsOf(lib) {
		switch {
		case option == nil || option.Row.Is(catalog.Opaque):
			p.onFull = undecided
			if p.Queue.Expr == nil && hasOptions(lib) {
				p.Queue.Excess = NoExcess
			}
		case option.Row.Is(catalog.NoLimit):
			p.Workers = Size{At: option.Call, Excess: Unlimited}
		case option.Row.Is(catalog.QueueSize):
			p.Queue = b.size(option, b.Options.MaxQueue)
			p.Queue.At = lib.Call
		case option.Row.Is(catalog.NonBlocking):
			p.onFull = b.nonBlocking(option.arg(option.Row.Limit), p.onFull)
		case option.Row.Limit != 0 && p.Workers.Excess != Unlimited:
			p.Workers = b.workers(option)
		}
	}
	if p.Workers.Excess == Unlimited {
		p.Queue.Excess = NoExcess
	}
	if p.isBoundless() {
		p.onFull = neverFull
	}
}

// hasOptions reports whether the variadic parameter of lib takes options, and is not its limit.
func hasOptions(lib *LibraryCall) bool {
	return lib.Callee.Signature().Variadic() && int(lib.Row.Limit) != lib.Callee.Signature().Params().Len()
}

// optionsOf returns the options that lib is passed, with nil for one that is out of sight.
func (b *builder) optionsOf(lib *LibraryCall) (options []*LibraryCall) {
	if !hasOptions(lib) {
		return nil
	}
	for _, arg := range lib.Call.Args[min(len(lib.Call.Args), lib.Callee.Signature().Params().Len()-1+lib.shift):] {
		value := b.Trace(b.Ref(arg))
		if value.Open {
			options = append(options, nil)
		}
		for _, origin := range value.Origins {
			if call, ok := origin.Expr.(*ast.CallExpr); b.hasRole(origin.Expr, catalog.Option) {
				options = append(options, b.libraryCalls[call])
			} else if _, isList := origin.Expr.(*ast.CompositeLit); !isList && (!ok || b.Builtin(call) == "" && code.PackagePath(b.Callee(call)) != lib.Row.Package) {
				options = append(options, nil)
			}
		}
	}
	return options
}

func (b *builder) nonBlocking(setting ast.Expr, otherwise fullness) fullness {
	switch value := b.Constant(setting); {
	case value == nil && code.IsBasic(b.TypeOf(setting), types.IsBoolean):
		return undecided
	case value == nil, value.Kind() == constant.Bool && constant.BoolVal(value), value.Kind() == constant.Int && constant.Sign(value) != 0:
		return refuses
	}
	return otherwise
}

// limitOf returns the expression that lib has for its limit, or nil.
func (b *builder) limitOf(lib *LibraryCall) ast.Expr {
	if lib.Row.LimitField == "" {
		return lib.arg(lib.Row.Limit)
	}
	fields, _ := b.fieldsOf(lib.Subject)
	return fields[lib.Row.LimitField].expr
}

// constantOf returns the one constant that expr can be, through variables, fields and calls.
func (b *builder) constantOf(expr ast.Expr) (int64, bool) {
	if n, known := b.Int(expr); known || expr == nil {
		return n, known
	}
	value := b.Trace(b.Ref(expr))
	if value.Open || len(value.Origins) != 1 || slices.ContainsFunc(value.Vars, func(v *types.Var) bool { return len(b.Writes(v)) != 1 || v.IsField() }) {
		return 0, false
	}
	return b.Int(value.Origins[0].Expr)
}

// meaning returns what the library makes of the limit that lib is given.
func (b *builder) meaning(lib *LibraryCall) catalog.Meaning {
	limit := b.limitOf(lib)
	if n, known := b.constantOf(limit); known || limit == nil && lib.Row.Limit != 0 {
		return lib.Row.Meaning(n, lib.Callee.Pkg())
	}
	return catalog.Bounded
}

func (b *builder) size(lib *LibraryCall, most int64) Size {
	size := Size{Expr: b.limitOf(lib), At: lib.Call}
	if n, known := b.constantOf(size.Expr); b.meaning(lib) == catalog.Unlimited || known && n >= effectivelyInfinite {
		size.Excess = Unlimited
	} else if known && n > most {
		size.Excess = Huge
	}
	return size
}

// effectivelyInfinite is math.MaxInt32, which libraries and their users write for no limit.
const effectivelyInfinite = 1<<31 - 1

func (b *builder) workers(lib *LibraryCall) Size {
	size := b.size(lib, b.Options.MaxWorkers)
	if size.Expr == nil || lib.Call.Ellipsis.IsValid() && !hasOptions(lib) {
		return size
	}
	items := lib.arg(lib.Row.Items)
	if size.Input = b.inputOf(size.Expr); size.Input != nil {
		size.Excess = InputSized
	} else if items != nil && b.Constant(items) == nil && b.Builtin(items) != "len" && code.Text(items) == code.Text(size.Expr) {
		size.Excess, size.Input = InputSized, items
	}
	if items != nil && size.Excess == Unlimited && b.Constant(items) != nil {
		size.Excess = NoExcess
	}
	return size
}

func (b *builder) setLimit(p *Pool, lib *LibraryCall) {
	size := b.workers(lib)
	if b.isSetOnOriginal(lib) || p.Workers.At != p.Node && p.Workers.Excess == NoExcess {
		return
	}
	if b.isVouchedFor(lib.Call) {
		size.Excess = NoExcess
	}
	if p.Workers = size; size.Excess != Unlimited && p.Queue.Excess != Unlimited {
		p.onFull = blocks
	}
}

// isSetOnOriginal reports whether limit is set on a pool after the only use of it, a copy, was made.
func (b *builder) isSetOnOriginal(limit *LibraryCall) bool {
	v, copied := limit.Subject.Var, false
	for _, other := range b.LibraryCalls {
		if v == nil || other.Subject.Var != v {
			continue
		}
		if other.Row.Role == catalog.Submit || other.Row.Is(catalog.Copies) && other.Call.Pos() > limit.Call.Pos() {
			return false
		}
		copied = copied || other.Row.Is(catalog.Copies) && b.Holder(b.endOfChain(other.Call), 0) != v
	}
	return copied && b.endOfChain(limit.Call) == limit.Call && b.Holder(limit.Call, 0) == nil
}
