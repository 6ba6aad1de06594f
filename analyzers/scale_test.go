package analyzers_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/internal/model"
)

// A shape writes a package of size n that draws unboundedgo exactly once.
type shape func(n int) string

const driver = "func Drive(in chan int) { for range in { f0(in) } }\n"

func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.NewReplacer("THIS", fmt.Sprint(i), "NEXT", fmt.Sprint(i+1)).Replace(format) + "\n")
	}
	return text.String()
}

var shapes = map[string]shape{
	"call chain": func(n int) string {
		return driver + repeat(n, "func fTHIS(in chan int) { fNEXT(in) }") + fmt.Sprintf("func f%d(chan int) { go println() }", n)
	},
	"mutual recursion": func(n int) string {
		return driver + repeat(n, "func fTHIS(in chan int) { fNEXT(in) }") + fmt.Sprintf("func f%d(in chan int) { go println(); f0(in) }", n)
	},
	"callback chain": func(n int) string {
		return driver + "func f0(chan int) { go println() }\nfunc Pass() { g0(func() { go println() }) }\n" +
			repeat(n, "func gTHIS(f func()) { gNEXT(f) }") + fmt.Sprintf("func g%d(f func()) { f() }", n)
	},
	"long function": func(n int) string {
		return "func Long(in chan int, x int) {\n" + repeat(n, "if x > THIS {\nx++\n}\nvTHIS := x\n_ = vTHIS") + "for range in { go println() }\n}"
	},
	"long loop": func(n int) string {
		return "func Long(in chan int, x int) {\nfor range in {\ngo println()\n" + repeat(n, "if x > THIS {\nprintln()\n}") + "}\n}"
	},
	"long function of starts": func(n int) string {
		return "func Long(in chan int, slots chan struct{}) {\nfor range in { go println() }\n" +
			repeat(n, "for range in {\nslots <- struct{}{}\ngo func() { <-slots }()\n}\ngo println()") + "}"
	},
	"long loop of starts": func(n int) string {
		return driver + "func f0(chan int) { go println() }\nfunc Long(in chan int, slots chan struct{}) {\nfor {\n<-in\n" +
			repeat(n, "slots <- struct{}{}\ngo func() { <-slots }()") + "}\n}"
	},
	"many starts on one channel": func(n int) string {
		// Twice n, so that searches reach their limit of steps at the smaller size too.
		return driver + "func f0(chan int) { go println() }\nfunc Long() {\nresults := make(chan int)\n" +
			repeat(2*n, "go func() { results <- THIS }()") + "<-results\n}"
	},
	"many counted starts": func(n int) string {
		return driver + "func f0(chan int) { go println() }\nvar live, most int\nfunc Long(work func()) {\n" +
			repeat(n, "if live >= most {\nreturn\n}\nlive++\ngo func() { work(); live-- }()") + "}"
	},
	"many flushes of one batch": func(n int) string {
		return driver + "func f0(chan int) { go println() }\nfunc Long(in chan int, flush func([]int)) {\nvar batch []int\nfor v := range in {\n" +
			repeat(n, "batch = append(batch, v)\nif len(batch) >= 10 {\ngo flush(batch)\nbatch = nil\n}") + "}\n}"
	},
	"many starts of a long function": func(n int) string {
		return driver + "func f0(chan int) { go long() }\nvar work func(int)\nfunc long() {\n" + repeat(n, "work(THIS)") + "}\n" +
			repeat(n, "func StartTHIS() { go long() }")
	},
	"many callbacks in one field": func(n int) string {
		return driver + "func f0(chan int) { go println() }\ntype bus struct{ handle func(int) }\n" +
			repeat(n, "func (b *bus) OnTHIS(f func(int)) { b.handle = f }\nfunc (b *bus) PumpTHIS(in chan int) { for v := range in { b.handle(v) } }")
	},
	"many loops over one field": func(n int) string {
		return driver + "func f0(chan int) { go println() }\ntype hub struct{ peers []int }\n" +
			repeat(n, "func (h *hub) JoinTHIS(p int) { h.peers = append(h.peers, p) }\nfunc (h *hub) TellTHIS() { for range h.peers { go println() } }")
	},
	"many workers of one channel": func(n int) string {
		return driver + "func f0(chan int) { go println() }\nvar jobs = make(chan int, 8)\nfunc work() { for j := range jobs { println(j) } }\n" +
			repeat(n, "func PutTHIS() { jobs <- THIS }\nfunc StartTHIS() { for range 4 { go work() } }")
	},
	"many pools": func(n int) string {
		return driver + "func f0(chan int) { go println() }\n" + repeat(n, `type pTHIS struct { slots chan struct{}; live int }
func (p *pTHIS) Run(task func()) { p.slots <- struct{}{}; go func() { defer p.done(); task() }() }
func (p *pTHIS) done() { <-p.slots }`)
	},
}

func check(tb testing.TB, source string) *analysis.Pass {
	pass := &analysis.Pass{
		Fset: token.NewFileSet(),
		TypesInfo: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Selections: map[*ast.SelectorExpr]*types.Selection{}, Implicits: map[ast.Node]types.Object{},
		},
		ExportPackageFact: func(analysis.Fact) {},
	}
	file, err := parser.ParseFile(pass.Fset, "p.go", "package p\n"+source, parser.SkipObjectResolution)
	require.NoError(tb, err)
	pass.Files = []*ast.File{file}
	pass.Pkg, err = new(types.Config).Check("p", pass.Fset, pass.Files, pass.TypesInfo)
	require.NoError(tb, err)
	return pass
}

func analyse(pass *analysis.Pass) (unbounded int) {
	m := model.Build(pass, model.DefaultOptions())
	for _, r := range analyzers.Rules {
		if findings := r.Check(m); r.Name == "unboundedgo" {
			unbounded = len(findings)
		}
	}
	return unbounded
}

// TestScale counts allocated bytes, which unlike time are the same on every machine.
func TestScale(t *testing.T) {
	for name, write := range shapes {
		t.Run(name, func(t *testing.T) {
			allocated := func(n int) uint64 {
				pass := check(t, write(n))
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				assert.Equal(t, 1, analyse(pass))
				runtime.ReadMemStats(&after)
				return after.TotalAlloc - before.TotalAlloc
			}
			assert.Less(t, allocated(10_000), 20*allocated(1000))
		})
	}
}

func BenchmarkScale(b *testing.B) {
	for name, write := range shapes {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				pass := check(b, write(n))
				for b.Loop() {
					analyse(pass)
				}
			})
		}
	}
}
