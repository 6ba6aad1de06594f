package directive

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// comments maps a comment to its verb, rules and reason, to a part of its fault, or to "".
var comments = map[string]string{
	"//poolvet:ignore rawgo why":              "ignore [rawgo] why",
	"//poolvet:ignore rawgo,fanout two words": "ignore [rawgo fanout] two words",
	"// PoolVet:Ignore\tRawGo , fanout -- 原因": "ignore [rawgo fanout] 原因",
	"//poolvet: ignore rawgo: why":            "ignore [rawgo] why",
	"/* poolvet:file-ignore rawgo // why */":  "file-ignore [rawgo] why",
	"//poolvet:bounded by 8 shards":           "bounded [] by 8 shards",
	"//poolvet:ignore":                        "names no rule",
	"//poolvet:ignore rawgo":                  "gives no reason",
	"//poolvet:ignore rawgo -- ...":           "gives no reason",
	"//poolvet:bounded":                       "gives no reason",
	"//poolvet:":                              "unknown directive",
	"//poolvet:fileignore rawgo why":          `the nearest is "file-ignore"`,
	"// poolvet: a remark about the tool":     "",
	"// see //poolvet:ignore":                 "",
	"//\t//poolvet:ignore rawgo an example":   "",
}

func TestParse(t *testing.T) {
	for text, want := range comments {
		switch d := parse(&ast.Comment{Text: text}); {
		case want == "":
			assert.Nil(t, d, text)
		case !assert.NotNil(t, d, text):
		case d.Fault != nil:
			assert.ErrorContains(t, d.Fault, want, text)
		default:
			assert.Equal(t, want, fmt.Sprint(d.Verb, " ", d.Rules, " ", d.Reason))
		}
	}
}

func TestBounded(t *testing.T) {
	const src = `package p

// F has a doc comment.
//
//poolvet:bounded function
func F() {
	go f() //poolvet:bounded line
	go f()
	//poolvet:bounded above
	// and more
	go f()
	go func() {
		go f()
	}() //poolvet:bounded end
	//poolvet:bounded label
retry:
	for {
	}
	//poolvet:bounded
	go f()
}

func G() {}
`
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", src, parser.ParseComments)
	require.NoError(t, err)
	set := Parse(fset, []*ast.File{file})

	got := map[int]string{}
	for node := range ast.Preorder(file) {
		switch node.(type) {
		case *ast.FuncDecl, *ast.GoStmt, *ast.ForStmt:
			if d := set.Bounded(node); d != nil {
				got[fset.Position(node.Pos()).Line] = d.Reason
			}
		}
	}
	assert.Equal(t, map[int]string{6: "function", 7: "line", 11: "above", 12: "end", 17: "label"}, got)
}

func FuzzParse(f *testing.F) {
	for text := range comments {
		f.Add(text)
	}
	f.Add("//nolint:a,poolvet // why")
	f.Fuzz(func(t *testing.T, text string) {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "p.go", "package p\nfunc f() {\n"+text+"\ngo f()\n}", parser.ParseComments)
		if err != nil {
			return
		}
		for _, d := range Parse(fset, []*ast.File{file}).All {
			if d.Fault == nil {
				assert.Contains(t, verbs, d.Verb)
				assert.Equal(t, d.Verb == Bounded, len(d.Rules) == 0)
				assert.NotEmpty(t, strings.TrimSpace(d.Reason))
				assert.Contains(t, d.Comment.Text, d.Reason)
			}
		}
	})
}
