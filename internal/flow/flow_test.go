package flow_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/internal/flow"
)

// A sample is a function body whose identifiers take, start and gate mark steps.
type sample struct {
	graph *flow.Graph
	loop  ast.Stmt // the first one
	marks map[string][]*flow.Step
}

func parse(t *testing.T, body string) sample {
	t.Helper()
	expr, err := parser.ParseExprFrom(token.NewFileSet(), "", "func() {"+body+"}", 0)
	require.NoError(t, err)
	block := expr.(*ast.FuncLit).Body
	s := sample{graph: flow.New(block, func(*ast.CallExpr) bool { return true }), marks: map[string][]*flow.Step{}}
	for node := range ast.Preorder(block) {
		switch n := node.(type) {
		case *ast.Ident:
			s.marks[n.Name] = append(s.marks[n.Name], s.graph.At(n))
		case *ast.ForStmt, *ast.RangeStmt:
			if s.loop == nil {
				s.loop = n.(ast.Stmt)
			}
		}
	}
	return s
}

func (s sample) picks(name string) flow.Test {
	test := flow.Test(flow.Never)
	for _, step := range s.marks[name] {
		test = test.Or(flow.Is(step))
	}
	return test
}

func TestAlways(t *testing.T) {
	for body, want := range map[string]bool{
		"take(); start()":                                                 true,
		"if c { take() }; start()":                                        false,
		"if c { take() } else { take() }; start()":                        true,
		"take(); for { start() }":                                         false,
		"for { start(); take() }":                                         false,
		"for range take { start() }":                                      true,
		"for { select { case take <- 1: default: }; start() }":            false,
		"for { select { case take <- 1: case <-d: return }; start() }":    true,
		"for { select { case x := <-take: default: continue }; start() }": true,
	} {
		s := parse(t, body)
		assert.Equal(t, want, s.graph.Approach(s.loop, s.marks["start"][0]).Always(s.picks("take")), body)
	}
}

func TestDecides(t *testing.T) {
	for body, want := range map[string]bool{
		"if gate { return }; start()":           true,
		"if gate { log() }; start()":            false,
		"for { if gate { continue }; start() }": true,
		"for range x { if gate { start() } }":   true,
		"for gate { start() }":                  true,
		"for { start(); if gate { break } }":    false,
		"for { switch { case gate: start() } }": true,
	} {
		s := parse(t, body)
		assert.Equal(t, want, s.graph.Approach(s.loop, s.marks["start"][0]).Decides(s.marks["gate"][0]), body)
	}
}

func TestFindStaysInTheLoop(t *testing.T) {
	for body, want := range map[string]bool{
		"for { start() }":                            true,
		"for { start(); return }":                    false,
		"for range x { start(); break }":             false,
		"for i := 0; i < n; i++ { start() }":         true,
		"l: for { start(); break }; goto l":          true,
		"for { start(); if c { continue }; return }": true,
	} {
		s := parse(t, body)
		again := flow.Find(s.marks["start"][0], flow.Is(s.graph.Head(s.loop)), flow.Outside(s.loop))
		assert.Equal(t, want, again != nil, body)
	}
}
