package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// supplied returns what a receive from channel, in the loop consumer, is repeated for. A
// channel that the package makes and fills itself carries load only if load fills it.
func (b *builder) supplied(channel ast.Expr, consumer ast.Stmt) Repetition {
	r := b.received(channel)
	mayBeFew := r.Frequency == PerEvent && r.Unit != Tick
	sends, all := b.sendsOn(channel)
	if r.Frequency < PerEvent || !all || len(sends) == 0 {
		r.Presumed = mayBeFew && (!b.isInput(channel, consumer) || b.carriesErrors(channel))
		return r
	}
	s := &supply{builder: b, consumer: consumer, seen: map[*code.Func]bool{}}
	most := Once
	sends = sends[:min(len(sends), mostInvocations)]
	for _, send := range sends {
		most = max(most, s.frequency(send))
	}
	switch most {
	case Once:
		return Repetition{}
	case PerEvent:
		isSubmit := func(send *ast.SendStmt) bool { return isPublic(b.Enclosing(send)) }
		r.Presumed = mayBeFew && !s.proven && (r.Unit == Signal || b.Size(consumer) > thinCode || !slices.ContainsFunc(sends, isSubmit))
		return r
	}
	return perItem(r.Unit, r.Source)
}

// isInput reports whether channel comes from a dependency, or from code that is out of sight.
func (b *builder) isInput(channel ast.Expr, consumer ast.Stmt) bool {
	ref := b.Ref(channel)
	if ref.Var != nil && ref.Var.IsField() && b.Size(consumer) > thinCode {
		return false // it may be anything
	}
	value := b.Trace(ref)
	if len(value.Origins) == 0 {
		return !slices.ContainsFunc(value.Vars, func(v *types.Var) bool { return v.Pkg() != b.Types && b.imports.isFirstParty(v.Pkg()) })
	}
	return value.Open && isParam(ref.Var) || slices.ContainsFunc(value.Origins, func(origin code.Ref) bool {
		call := callIn(origin.Expr)
		return call != nil && b.Callee(call) != nil && !b.imports.isFirstParty(b.Callee(call).Pkg())
	})
}

// carriesErrors reports whether channel tells of failures, which a loop mostly answers by reconnecting.
func (b *builder) carriesErrors(channel ast.Expr) bool {
	t, ok := code.Shape(b.TypeOf(channel)).(*types.Chan)
	return ok && b.Method(t.Elem(), "Error") != nil
}

// sendsOn returns the sends on channel. all is false if there may be others.
func (b *builder) sendsOn(channel ast.Expr) (sends []*ast.SendStmt, all bool) {
	value := b.Trace(b.Ref(channel))
	found := b.senders.of(value, func() senders { return b.findSends(value) })
	return found.sends, found.all
}

type senders struct {
	sends []*ast.SendStmt
	all   bool
}

func (b *builder) findSends(value *code.Value) senders {
	const mostNames = 8
	if !b.isMadeHere(value) {
		return senders{}
	}
	var sends []*ast.SendStmt
	names := slices.Clone(value.Vars)
	for i := 0; i < len(names); i++ {
		for _, read := range b.Reads(names[i]) {
			alias, known := b.aliasOf(read)
			if send, ok := b.Parent(read).(*ast.SendStmt); ok && send.Chan == read {
				sends = append(sends, send)
			} else if !known || len(names) > mostNames {
				return senders{}
			} else if alias != nil && !slices.Contains(names, alias) {
				names = append(names, alias)
			}
		}
	}
	return senders{sends, true}
}

// isMadeHere reports whether channel can only be one that this package makes.
func (b *builder) isMadeHere(channel *code.Value) bool {
	return !channel.Open && !slices.ContainsFunc(channel.Origins, func(origin code.Ref) bool { return b.Builtin(origin.Expr) != "make" })
}

// aliasOf returns the variable, if any, to which read gives its channel. known is false if it goes out of sight.
func (b *builder) aliasOf(read ast.Expr) (alias *types.Var, known bool) {
	switch use := b.Parent(read).(type) {
	case *ast.UnaryExpr:
		return nil, use.Op == token.ARROW
	case *ast.RangeStmt, *ast.BinaryExpr:
		return nil, code.IsChan(b.TypeOf(read))
	case *ast.CallExpr:
		if f := b.Called(use); f != nil {
			alias = f.Param(slices.Index(use.Args, read) + 1)
		}
		return alias, alias != nil || b.Builtin(use) != "" && b.Builtin(use) != "append"
	}
	alias = b.Holder(read, 0)
	return alias, alias != nil && code.IsChan(alias.Type()) && alias.Pkg() == b.Types && (code.IsLocal(alias) || !alias.Exported())
}

// A supply is the search for what drives the sends on one channel.
type supply struct {
	*builder
	consumer ast.Stmt
	seen     map[*code.Func]bool
	proven   bool // a request or a read leads to a send
}

// frequency returns how often node may run, other than as an answer to the consumer.
func (s *supply) frequency(node ast.Node) (most Frequency) {
	const mostFuncs = 12
	if code.Within(node, s.consumer) {
		return Once
	}
	for _, loop := range s.loopsAround(node) {
		if count := s.count(loop); count == nil || code.IsChan(s.TypeOf(count)) || code.IsFunc(s.TypeOf(count)) {
			s.proven = s.proven || count == nil && s.readsInput(loop)
			return PerEvent
		}
		most = PerElement
	}
	f := s.Enclosing(node)
	if f == nil || s.seen[f] || f.RunsOnce() {
		return most
	}
	s.seen[f] = true
	if code.Within(s.consumer, f.Body) {
		return most // each of its calls has a channel, or at least a consumer, of its own
	}
	_, handles := s.handles(f)
	s.proven = s.proven || handles
	if _, all := s.Callers(f); handles || len(s.seen) > mostFuncs || !all && f.Obj != nil || len(s.pursue(f).found) == 0 || len(s.pursue(f).found) > mostInvocations {
		return PerEvent
	}
	for _, inv := range s.pursue(f).found {
		most = max(most, inv.use.Repeat.Frequency, s.frequency(inv.call))
	}
	return most
}

// readsInput reports whether loop calls something that accepts or reads.
func (b *builder) readsInput(loop ast.Stmt) bool {
	return b.readers.of(loop, func() (reads bool) {
		code.InspectOwn(loop, func(n ast.Node) {
			if call, ok := n.(*ast.CallExpr); ok && !reads {
				r, _ := b.source(call)
				reads = r.Frequency == PerEvent && r.Unit != Tick
			}
		})
		return reads
	})
}
