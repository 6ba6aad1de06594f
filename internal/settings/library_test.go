package settings

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/yamlfile"
)

const kitPath = "example.com/kit"

var goodRows = map[string]catalog.Row{
	"func: Go, role: Launcher, task: 2, name: 1":               {Name: "Go", Role: catalog.Launch, Task: 2, Label: 1},
	"func: New(), role: pool, limit: 1, traits: needs-stop":    {Name: "New", Role: catalog.NewPool, Limit: 1, Traits: catalog.NeedsStop},
	"func: (*Pool).Do, role: submit, traits: [blocks,refuses]": {Type: "Pool", Name: "Do", Role: catalog.Submit, Task: 1, Traits: catalog.Blocks | catalog.Refuses},
	"func: 'Pool[T].Do', role: acquire":                        {Type: "Pool", Name: "Do", Role: catalog.Acquire},
	"func: Pool.Do, role: callback, event: order":              {Type: "Pool", Name: "Do", Role: catalog.Callback, Task: 1, Repeat: catalog.EachEvent, Event: "order"},
}

var badRows = map[string]string{
	"func: Go":                                   "a row needs a package, a func and a role",
	"func: Go, role: lancher":                    `unknown role "lancher"; the nearest is "launcher"`,
	"func: kit.Pool.Do, role: inert":             "is neither Func nor Type.Method",
	"func: Go, role: inert, task: 1":             "the role inert takes no task",
	"func: Go, role: launcher, task: -1":         "from 1",
	"func: Go, role: inert, traits: blocks":      "has no traits",
	"func: Pool.Do, role: submit, traits: block": `the nearest is "blocks"`,
	"func: Start, role: inert":                   "example.com/kit has no function Start",
	"func: kit.Go, role: inert":                  `write "func: Go", without the name of the package`,
	"func: Poll.Do, role: inert":                 "example.com/kit has no type Poll",
	"func: Pool.Run, role: inert":                "example.com/kit.Pool has no method Run",
	"func: Outer.Do, role: submit":               "name that method",
	"func: Go, role: launcher":                   `argument 1 of example.com/kit.Go is not a function; set "task: 2"`,
	"func: New, role: pool, limit: 2":            "example.com/kit.New has no argument 2",
}

func kit(t testing.TB) *types.Package {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "kit.go", `package kit
type Pool[T any] struct{}
type Outer struct{ Pool[int] }
func (*Pool[T]) Do(task func()) {}
func Go(name string, task func()) {}
func New(workers int) *Pool[int] { return nil }`, 0)
	require.NoError(t, err)
	pkg, err := new(types.Config).Check(kitPath, fset, []*ast.File{file}, nil)
	require.NoError(t, err)
	return pkg
}

func rowText(keys string) string { return "libraries:\n  - {package: " + kitPath + ", " + keys + "}" }

func TestLibraryRows(t *testing.T) {
	for keys, want := range goodRows {
		policy, _, err := read(t, rowText(keys))
		require.NoError(t, err, keys)
		want.Package = kitPath
		assert.Equal(t, []catalog.Row{want}, policy.rows)
		assert.NoError(t, policy.VerifyLibraries(kit(t)))
	}
	for keys, want := range badRows {
		policy, _, err := read(t, rowText(keys))
		if err == nil {
			err = policy.VerifyLibraries(kit(t))
		}
		assert.ErrorContains(t, err, ".poolvet.yml:2: libraries: ")
		assert.ErrorContains(t, err, want)
	}
}

// FuzzLibraryRows checks that a row which is accepted is one that the catalog finds.
func FuzzLibraryRows(f *testing.F) {
	for keys := range goodRows {
		f.Add(rowText(keys))
	}
	for keys := range badRows {
		f.Add("exclude: [a, {path: b/**, rules: rawgo}]\nseverity: {rawgo: error}\n" + rowText(keys))
	}
	pkg := kit(f)
	f.Fuzz(func(t *testing.T, text string) {
		var settings Settings
		doc, err := yamlfile.Decode("fuzz.yml", []byte(text), &settings)
		if err != nil {
			return
		}
		policy, err := (&Source{Rules: testRules}).compile(settings, "fuzz.yml", doc)
		if err != nil || policy.VerifyLibraries(pkg) != nil {
			return
		}
		for _, row := range policy.rows {
			assert.NotZero(t, row.Role)
			if row.Package == kitPath {
				fn, err := declaration(row, pkg)
				require.NoError(t, err)
				assert.NotNil(t, policy.Options.Catalog.Lookup(fn))
			}
		}
	})
}
