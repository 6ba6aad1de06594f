package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// gates are the conditions that decide whether a start is reached.
type gates struct {
	tests    []ast.Expr
	failures []ast.Expr // those that are about an error
	polls    bool       // it needs a channel that happens to be ready: a token, or a clock
}

func (g gates) areNone() bool { return len(g.tests)+len(g.failures) == 0 }

// farthestStatement is how many statements before a node, in one block, are read.
const farthestStatement = 50

// gates returns those between the head of scope, a loop or a function, and node.
func (b *builder) gates(node, scope ast.Node) (found gates) {
	add := func(cond ast.Expr) {
		if cond != nil && b.isAboutError(cond) {
			found.failures = append(found.failures, cond)
		} else if cond != nil {
			found.tests = append(found.tests, cond)
		}
	}
	for parent, child := range b.Ancestors(node) {
		switch p := parent.(type) {
		case *ast.IfStmt:
			if child == p.Body || child == p.Else {
				add(p.Cond)
			}
		case *ast.SwitchStmt:
			add(p.Tag)
		case *ast.CaseClause:
			for _, expr := range p.List {
				add(expr)
			}
		case *ast.CommClause:
			if receivedFrom(p.Comm) != nil && b.LoopAround(p) == nil && b.choiceFlags(p)&isPolled != 0 {
				found.polls = true
			}
		}
		before := code.Before(parent, child)
		for _, stmt := range before[max(0, len(before)-farthestStatement):] {
			if guard, ok := stmt.(*ast.IfStmt); ok && b.givesUp(guard.Body) {
				add(guard.Cond)
			}
		}
		if parent == scope {
			break
		}
	}
	return found
}

// capsState reports whether cond is a ceiling on the program's state, or has one among the reasons to give up before start.
func (b *builder) capsState(cond ast.Expr, start, scope ast.Node) bool {
	if both, ok := ast.Unparen(cond).(*ast.BinaryExpr); ok && (both.Op == token.LAND || both.Op == token.LOR) {
		return !code.Within(start, b.Parent(cond)) && (b.capsState(both.X, start, scope) || b.capsState(both.Y, start, scope))
	}
	return b.isCeiling(cond) && b.consultsState(cond, scope, 0)
}

// isCeiling reports whether cond holds a number to a bound that is named as one, or tests the room left under it.
func (b *builder) isCeiling(cond ast.Expr) bool {
	test, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if !ok || !isComparison(test) || !code.IsBasic(b.TypeOf(test.Y), types.IsNumeric) {
		return false
	}
	room, ok := b.Resolve(test.X).(*ast.BinaryExpr)
	return namesLimit(b.Strip(test.Y)) || ok && room.Op == token.SUB && namesLimit(b.Strip(room.X))
}

// countOnState counts, up to enough, the conditions that could be a limit in disguise. One
// that consults only the event itself, or settings, cannot.
func (b *builder) countOnState(conditions []ast.Expr, scope ast.Node, enough int) (count int) {
	for _, cond := range conditions {
		if count < enough && b.consultsState(cond, scope, 0) {
			count++
		}
	}
	return count
}

// consultsState reports whether expr reads something that one run of scope can leave changed for the next.
func (b *builder) consultsState(expr ast.Expr, scope ast.Node, depth int) (found bool) {
	remembered := func(v *types.Var) bool { return v != nil && (!b.DeclaredIn(v, scope) || v.Kind() == types.RecvVar) }
	ast.Inspect(expr, func(n ast.Node) bool {
		switch e := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.UnaryExpr:
			return e.Op != token.ARROW
		case *ast.CallExpr:
			if _, strength := b.source(e); strength > 0 && isLoop(scope) || b.readsCursor(e, scope) || b.isLookUp(e) {
				return false // it is the event, or about it
			}
			receiver := b.Receiver(e.Fun).Expr
			found = found || receiver != nil && !code.IsContext(b.TypeOf(receiver)) && remembered(b.Root(receiver))
		case *ast.SelectorExpr:
			found = found || remembered(b.Root(e)) && b.changes(b.Ref(e).Var)
		case *ast.Ident:
			if v := b.Ref(e).Var; v == nil || v.IsField() {
				break
			} else if remembered(v) && !code.IsError(v.Type()) {
				found = found || b.changes(v)
			} else if last := b.LastWrite(v, e); last.Kind == code.Assigned && last.Value.Expr != nil && depth < deepestOp {
				found = found || b.consultsState(last.Value.Expr, scope, depth+1)
			}
		}
		return !found
	})
	return found
}

// isLookUp reports whether call asks a store or a service for one item, as Get(ctx, key) does.
func (b *builder) isLookUp(call *ast.CallExpr) bool {
	return len(call.Args) > 1 && code.IsContext(b.TypeOf(call.Args[0])) && hasWord(firstWord(code.CalledName(call)), "get", "find", "load", "lookup", "fetch")
}

// readsCursor reports whether call is a method of the scanner or cursor that the condition of scope moves on.
func (b *builder) readsCursor(call *ast.CallExpr, scope ast.Node) bool {
	loop, ok := scope.(*ast.ForStmt)
	if !ok || callIn(loop.Cond) == nil {
		return false
	}
	_, strength := b.source(callIn(loop.Cond))
	cursor := b.Receiver(callIn(loop.Cond).Fun).Var
	return strength > 0 && cursor != nil && cursor == b.Receiver(call.Fun).Var
}

// changes reports whether v is written after it is set up. A function that is no method is taken to set fields up.
func (b *builder) changes(v *types.Var) bool {
	return v != nil && slices.ContainsFunc(b.Writes(v), func(w code.Write) bool {
		if set, ok := w.Node.(*ast.AssignStmt); ok && w.Kind == code.Assigned {
			return set.Tok == token.ASSIGN && (!v.IsField() || b.Enclosing(set).Outermost().Sig.Recv() != nil)
		}
		return w.Kind == code.Updated || w.Kind == code.ElementSet || w.Kind == code.Addressed
	})
}

// comesFrom reports whether expr reads the event of scope: a parameter, an element, or what is received, read or decoded there.
func (b *builder) comesFrom(expr ast.Expr, scope ast.Node, depth int) (found bool) {
	code.InspectOwn(expr, func(n ast.Node) {
		name, ok := n.(*ast.Ident)
		if !ok || found || depth > deepestOp {
			return
		}
		v := b.Ref(name).Var
		if !code.IsLocal(v) || !b.DeclaredIn(v, scope) || v.Kind() == types.RecvVar {
			return
		}
		if definition, ok := b.Definition(v); ok {
			_, strength := b.source(definition.Expr)
			found = strength > 0 || b.comesFrom(definition.Expr, scope, depth+1)
		} else {
			found = slices.ContainsFunc(b.Writes(v), func(w code.Write) bool {
				return w.Kind == code.Passed || w.Kind == code.Ranged || w.Kind == code.Addressed
			})
		}
	})
	return found
}
