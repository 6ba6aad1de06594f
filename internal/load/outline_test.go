package load

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var outlineCases = map[string]struct{ src, want, qualifiers string }{
	"body":               {"func f(a x.A) { y.B(); if z { } }", "func f(a x.A) {}", "x"},
	"braces in text":     {"func f() { _ = \"}\\\"\"; _ = '}'; _ = `\\`; /* } */ // }\n}\nvar v int", "func f() {}\nvar v int", ""},
	"types stay":         {"type T struct { a x.A `k:\"{\"`; i interface{ M() } }", "type T struct { a x.A `k:\"{\"`; i interface{ M() } }", "x"},
	"result type":        {"func f() struct{ a int } { return }", "func f() struct{ a int } {}", ""},
	"literal":            {"var v = map[x.K]struct{}{y.A: {}}", "var v = map[x.K]struct{}{}", "x"},
	"counted array":      {"var v = [...]T{{1}, 5: x.V}\nvar w = []int{1}", "var v = [...]T{{}, 5: x.V}\nvar w = []int{}", "x"},
	"variadic":           {"func f(a ...[]int) { g() }", "func f(a ...[]int) {}", "a"},
	"comments end lines": {"const a = 1 // x.y\nconst b = 2 /*\n*/ const c/**/= 3", "const a = 1 \nconst b = 2 \nconst c = 3", ""},
	"split qualifier":    {"var v x /* */ .\nT", "var v x  .\nT", "x"},
}

func TestOutline(t *testing.T) {
	for name, c := range outlineCases {
		t.Run(name, func(t *testing.T) {
			var qualifiers []string
			got := outline([]byte(c.src), func(name []byte) { qualifiers = append(qualifiers, string(name)) })
			assert.Equal(t, strings.Fields(c.want), strings.Fields(string(got)))
			assert.Equal(t, strings.Count(c.want, "\n"), strings.Count(string(got), "\n"))
			assert.Equal(t, c.qualifiers, strings.Join(qualifiers, " "))
		})
	}
}

// declarations lists the names that src declares, with their types as written.
func declarations(src []byte) (list []string, err error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BlockStmt:
			return false
		case *ast.CompositeLit:
			list = append(list, types.ExprString(node.Type))
			if strings.HasPrefix(list[len(list)-1], "[...]") {
				list = append(list, strings.Repeat("element ", len(node.Elts)))
			}
			return false
		case *ast.Ident:
			list = append(list, node.Name)
		}
		return true
	})
	return list, nil
}

func requireSameDeclarations(t *testing.T, name string, src []byte) {
	want, err := declarations(src)
	outlined := outline(src, func([]byte) {})
	if err == nil {
		got, err := declarations(outlined)
		require.NoError(t, err, name)
		require.Equal(t, want, got, name)
	}
}

func TestOutlineOfTheStandardLibrary(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(build.Default.GOROOT, "src", "[nrs]*", "*.go"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for i := 0; i < len(files); i += 4 {
		src, err := os.ReadFile(files[i])
		require.NoError(t, err)
		requireSameDeclarations(t, files[i], src)
	}
}

func FuzzOutline(f *testing.F) {
	for _, c := range outlineCases {
		f.Add("package p\n" + c.src)
	}
	f.Fuzz(func(t *testing.T, src string) { requireSameDeclarations(t, "", []byte(src)) })
}
