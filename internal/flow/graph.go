// Package flow answers what happens on every path, or on some, through a function.
package flow

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/cfg"
)

// A Step is one statement or condition, or a point between two.
type Step struct {
	// Node is a simple statement or an expression, or nil. The communication of
	// a select case is a step of that case alone, and a range statement's
	// operand is a step of each round.
	Node ast.Node
	// Loop is set on the step where each round of that loop begins.
	Loop ast.Stmt
	// Next holds the steps that may follow. After a condition there are two:
	// for true, then for false.
	Next []*Step
	Prev []*Step

	index int
}

// Return returns the statement, written or implied, if the step leaves the function.
func (s *Step) Return() *ast.ReturnStmt {
	ret, _ := s.Node.(*ast.ReturnStmt)
	return ret
}

// A Graph is the control flow of one function body.
type Graph struct {
	Entry *Step
	spans []span // by position
	steps int
	heads map[ast.Stmt]*Step
}

type span struct {
	pos, end token.Pos
	step     *Step
}

// New builds the graph of body. A call for which mayReturn is false ends its path.
func New(body *ast.BlockStmt, mayReturn func(*ast.CallExpr) bool) *Graph {
	blocks := cfg.New(body, mayReturn).Blocks
	g := &Graph{heads: map[ast.Stmt]*Step{}}
	firsts := make([]*Step, len(blocks))
	moved := map[ast.Node]bool{}
	for i, block := range blocks {
		firsts[i] = g.opening(block)
		if node := firsts[i].Node; node != nil {
			moved[node] = true
			if comm, ok := node.(*ast.AssignStmt); ok {
				moved[comm.Lhs[0]] = true
			}
		}
	}
	for i, block := range blocks {
		if !block.Live {
			continue
		}
		last := firsts[i]
		g.place(last)
		for _, node := range block.Nodes {
			if !moved[node] {
				step := &Step{Node: node}
				g.place(step)
				connect(last, step)
				last = step
			}
		}
		for _, successor := range block.Succs {
			connect(last, firsts[successor.Index])
		}
	}
	g.Entry = firsts[0]
	slices.SortFunc(g.spans, func(a, b span) int { return cmp.Compare(a.pos, b.pos) })
	return g
}

// opening returns the step that begins a block.
func (g *Graph) opening(block *cfg.Block) *Step {
	step := &Step{}
	switch stmt := block.Stmt.(type) {
	case *ast.CommClause:
		if block.Kind == cfg.KindSelectCaseBody {
			step.Node = stmt.Comm
		}
	case *ast.RangeStmt:
		if block.Kind == cfg.KindRangeLoop {
			step.Node, step.Loop = stmt.X, stmt
		}
	case *ast.ForStmt:
		if block.Kind == cfg.KindForLoop || block.Kind == cfg.KindForBody && stmt.Cond == nil {
			step.Loop = stmt
		}
	}
	if step.Loop != nil {
		g.heads[step.Loop] = step
	}
	return step
}

func (g *Graph) place(step *Step) {
	step.index = g.steps
	g.steps++
	if step.Node != nil {
		g.spans = append(g.spans, span{step.Node.Pos(), step.Node.End(), step})
	}
}

func connect(from, to *Step) {
	from.Next = append(from.Next, to)
	to.Prev = append(to.Prev, from)
}

// At returns the step that evaluates node, or nil if none can be reached.
func (g *Graph) At(node ast.Node) *Step {
	pos := node.Pos()
	i, found := slices.BinarySearchFunc(g.spans, pos, func(s span, pos token.Pos) int { return cmp.Compare(s.pos, pos) })
	if !found {
		i--
	}
	if i < 0 || pos >= g.spans[i].end {
		return nil
	}
	return g.spans[i].step
}

// Head returns the step where each round of loop begins, or the entry for nil.
func (g *Graph) Head(loop ast.Stmt) *Step {
	if loop == nil {
		return g.Entry
	}
	return g.heads[loop]
}
