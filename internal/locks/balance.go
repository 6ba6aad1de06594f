package locks

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// plainlyBalanced reports whether the text of f alone shows that no exit, and no
// round of a loop, keeps a lock that f takes. That settles most functions
// without their types or their graph.
func (x *Index) plainlyBalanced(f *code.Func) bool {
	b := balance{Index: x, in: f, ahead: x.spelled[f], gotos: map[string]set{}}
	if slices.ContainsFunc(b.ahead, func(o op) bool { return o.text == 0 }) {
		return false
	}
	if b.ahead[0].action == release {
		b.others = b.ahead[0].text
	}
	open := b.list(f.Body.List, 0, jumps{})
	return open == 0 && !b.unclear && len(b.ahead) == 0 && len(b.gotos) == 0
}

// A balance walks a function's statements with the set of locks that may be open:
// taken, and neither released nor deferred.
type balance struct {
	*Index
	in      *code.Func
	others  set            // released by a defer on every path, or released first and so the caller's
	ahead   []op           // not yet passed
	gotos   map[string]set // open on the way to each label that is still to come
	unclear bool
}

// jumps says where the unlabelled branch statements lead.
type jumps struct {
	round  set  // open at the start of the loop's round
	broken *set // gathers what is open at each break
}

// list returns what may be open at the end of list.
func (b *balance) list(list []ast.Stmt, open set, to jumps) set {
	for _, stmt := range list {
		idle := open == 0 && len(b.gotos) == 0
		if b.unclear || idle && len(b.ahead) == 0 {
			return 0
		}
		if _, deferred := stmt.(*ast.DeferStmt); deferred || !idle || stmt.End() > b.ahead[0].call.Rparen {
			open = b.statement(stmt, open, to)
		}
	}
	return open
}

func (b *balance) statement(stmt ast.Stmt, open set, to jumps) (after set) {
	switch s := stmt.(type) {
	case *ast.ExprStmt:
		return b.call(s, open)
	case *ast.DeferStmt:
		return b.deferred(s, open)
	case *ast.ReturnStmt:
		b.unclear = b.unclear || open != 0
	case *ast.BranchStmt:
		switch {
		case s.Label == nil && s.Tok == token.BREAK:
			*to.broken |= open
		case s.Label == nil && s.Tok == token.CONTINUE:
			b.unclear = b.unclear || open&^to.round != 0
		case s.Tok == token.GOTO && open != 0:
			b.gotos[s.Label.Name] |= open
		default:
			b.unclear = b.unclear || open != 0
		}
	case *ast.LabeledStmt:
		open |= b.gotos[s.Label.Name]
		delete(b.gotos, s.Label.Name)
		return b.statement(s.Stmt, open, to)
	case *ast.IfStmt:
		after = b.list(s.Body.List, open, to)
		if s.Else != nil {
			open = b.statement(s.Else, open, to)
		}
		return after | open
	case *ast.ForStmt, *ast.RangeStmt:
		code.Lists(s, func(body []ast.Stmt) {
			end := b.list(body, open, jumps{open, &after})
			b.unclear = b.unclear || (end|after)&^open != 0
		})
		return open
	case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		_, takesOne := s.(*ast.SelectStmt)
		code.Lists(s, func(clauses []ast.Stmt) {
			for _, clause := range clauses {
				if c, ok := clause.(*ast.CaseClause); ok && c.List == nil {
					takesOne = true
				}
				end := b.statement(clause, open, jumps{to.round, &after})
				after |= end
			}
		})
		if !takesOne {
			after |= open
		}
	default:
		code.Lists(s, func(inner []ast.Stmt) { open = b.list(inner, open, to) })
		return open
	}
	return after
}

// pass returns the next op, if stmt is that. An op that is no statement is never
// passed, and leaves the function to its graph.
func (b *balance) pass(stmt ast.Stmt) (ops []op) {
	if len(b.ahead) > 0 && code.StatementCall(stmt) == b.ahead[0].call {
		ops, b.ahead = b.ahead[:1], b.ahead[1:]
	}
	return ops
}

func (b *balance) call(stmt *ast.ExprStmt, open set) set {
	for _, o := range b.pass(stmt) {
		if o.action == release {
			return open &^ o.text
		}
		b.unclear = b.unclear || open&o.text != 0
		open |= o.text &^ b.others
	}
	return open
}

func (b *balance) deferred(stmt *ast.DeferStmt, open set) set {
	ops := b.pass(stmt)
	if literal, ok := stmt.Call.Fun.(*ast.FuncLit); ok {
		ops = b.spelled[b.pkg.FuncAt(literal)]
	}
	if len(ops) == 0 || ops[0].action != release {
		return open
	}
	// A literal numbers its locks in its own way.
	own := b.spelled[b.in]
	i := slices.IndexFunc(own[:min(len(own), 4*mostLocks)], func(o op) bool { return sameText(o.selector().X, ops[0].selector().X) })
	if i < 0 {
		return open
	}
	if rest := code.From(b.in.Body.List, stmt.Pos(), func(stmt ast.Stmt) ast.Node { return stmt }); len(rest) > 0 && rest[0] == stmt {
		b.others |= own[i].text
	}
	return open &^ own[i].text
}
