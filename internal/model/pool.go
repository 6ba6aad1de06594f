package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A fullness is what a pool does with a task when it has no room.
type fullness uint8

const (
	undecided fullness = iota // set out of sight
	blocks
	refuses
	runsInline
	discards
)

// A Pool is a library's pool or group, or the workers of one batch call.
type Pool struct {
	Node    ast.Node // where it is made
	Func    *code.Func
	Row     *catalog.Row
	Lib     *LibraryCall // nil for a zero value
	Name    string       // the variable that holds it, or else its constructor
	Workers Size
	Shards  ast.Expr // how many sets of Workers it has, if several
	Queue   Size
	Label   ast.Expr // its name, where it takes one and that is in sight
	Submits []*Start
	// Feeder is the submit, or call of one, that is repeated most.
	Feeder *Start
	// Resizer is a call that changes Workers while the pool runs, or nil.
	Resizer *LibraryCall

	holder   *types.Var
	lastName *types.Var // by which it was last submitted to, and examined for escapes
	onFull   fullness
	recovers bool
	escapes  bool // to code that may set its limit
	ends     bool // with a context, so that it needs no stop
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
	b.readRefusalFields()
	for _, lib := range b.LibraryCalls {
		switch {
		case lib.Row.Role == catalog.SetLimit:
			for _, pool := range b.poolsOf(lib.Subject) {
				b.setLimit(pool, lib)
			}
		case lib.Row.Is(catalog.Resizes):
			for _, pool := range b.poolsOf(lib.Subject) {
				pool.Resizer = lib
			}
		case lib.Row.Role == catalog.Depth && b.holdsSubmitsBack(lib.Call):
			for _, pool := range b.poolsOf(lib.Subject) {
				pool.Queue.Excess = NoExcess
			}
		}
	}
	for _, pool := range b.Pools {
		if pool.Workers.Excess == Unlimited {
			pool.Queue.Excess = NoExcess // nothing ever waits in it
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
	if row.Is(catalog.NoLimit|catalog.DefaultPool) || row.Is(catalog.Group) && row.Meaning(0, b.libraryOf(key, lib)) == catalog.Unlimited {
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

// libraryOf returns the package of the constructor lib, or else of the zero value key.
func (b *builder) libraryOf(key code.Ref, lib *LibraryCall) *types.Package {
	switch {
	case lib != nil:
		return lib.Callee.Pkg()
	case key.Var != nil:
		return catalog.TypeName(key.Var.Type()).Pkg()
	}
	return catalog.TypeName(b.TypeOf(key.Expr)).Pkg()
}

// endOfChain returns the last of the builder calls that are chained to expr.
func (b *builder) endOfChain(expr ast.Expr) ast.Expr {
	for b.hasRole(b.methodCall(expr), catalog.Derive, catalog.SetLimit) {
		expr = b.methodCall(expr)
	}
	return expr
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
		(!b.Trace(code.Ref{Var: v}).Open || v.Embedded() && !b.isInExportedType(b.declaration(v))) &&
		!slices.ContainsFunc(b.Writes(v), func(w code.Write) bool { return w.Kind != code.Zeroed && w.Kind != code.Addressed })
}

func (b *builder) isInExportedType(field ast.Node) bool {
	for parent := range b.Ancestors(field) {
		if spec, ok := parent.(*ast.TypeSpec); ok {
			return spec.Name.IsExported()
		}
	}
	return false
}

// declaration returns the identifier that declares v, or nil.
func (b *builder) declaration(v *types.Var) ast.Node {
	idents := b.Uses(v)
	if v.Embedded() {
		idents = b.Spelled(v.Name()) // its declaration counts as a use of the type
	}
	for _, ident := range idents {
		if b.Info.Defs[ident] == v {
			return ident
		}
	}
	return nil
}
