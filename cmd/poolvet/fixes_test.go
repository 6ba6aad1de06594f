package main

import (
	"encoding/json"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/internal/ruletest"
)

// In this module, x.go.golden is x.go after the fixes. A file without one must stay as it is.
const fixesModule = "../../testdata/fixes"

func TestFixes(t *testing.T) {
	t.Parallel()
	binary := build(t)
	ruletest.DependOn(t, fixesModule)
	before := readTree(t, fixesModule, ".go")
	after := maps.Clone(before)
	maps.Copy(after, readTree(t, fixesModule, ".go.golden"))

	for name, apply := range map[string]func(t *testing.T, dir string){
		"-fix":          func(t *testing.T, dir string) { run(t, dir, 1, binary, "-fix") },
		"go fix":        func(t *testing.T, dir string) { run(t, dir, 0, "go", "fix", "-fixtool="+binary, "./...") },
		"golangci-lint": func(t *testing.T, dir string) { golangci(t, dir, "--fix") },
	} {
		t.Run(name, func(t *testing.T) {
			dir := copyFixes(t, before)
			apply(t, dir)
			assertTree(t, after, dir)
			apply(t, dir)
			assertTree(t, after, dir)
		})
	}

	t.Run("-diff", func(t *testing.T) {
		dir, want := copyFixes(t, before), ""
		for _, name := range slices.Sorted(maps.Keys(before)) {
			want += string(diff.Diff("a/"+name+".go", []byte(before[name]), "b/"+name+".go", []byte(after[name])))
		}
		stdout, _ := run(t, dir, 1, binary, "-diff")
		assert.Equal(t, want, stdout)
		assertTree(t, before, dir)
	})

	t.Run("CRLF", func(t *testing.T) {
		dir := copyFixes(t, withCRLF(before))
		run(t, dir, 1, binary, "-fix")
		assertTree(t, withCRLF(after), dir)
	})

	t.Run("comments are kept", func(t *testing.T) {
		for name := range before {
			assert.ElementsMatch(t, comments(t, before[name]), comments(t, after[name]), name)
		}
	})

	// The module's own tests say when operands are evaluated, and how much work runs at once.
	t.Run("behaviour is kept", func(t *testing.T) {
		run(t, copyFixes(t, before), 0, "go", "test", "-vet=off", "./...")
		run(t, copyFixes(t, after), 0, "go", "test", "-vet=unreachable,loopclosure,copylocks", "./...")
	})

	t.Run("what is left is what had no fix", func(t *testing.T) {
		unfixable := slices.DeleteFunc(reported(t, binary, copyFixes(t, before)), func(f finding) bool { return f.Fixable })
		assert.Equal(t, unfixable, reported(t, binary, copyFixes(t, after)))
	})

	// Each exported function of a refused.go has a finding, so that a refusal is never the rule's silence.
	t.Run("refusals are reported", func(t *testing.T) {
		findings := reported(t, binary, copyFixes(t, before))
		for _, f := range findings {
			if filepath.Base(f.File) != "wrapped.go" {
				assert.Equal(t, filepath.Base(f.File) != "refused.go", f.Fixable, "%v", f)
			}
		}
		for name, text := range before {
			for line := range strings.Lines(text) {
				function, isFunc := strings.CutPrefix(line, "func ")
				if function, _, _ = strings.Cut(function, "("); isFunc && filepath.Base(name) == "refused" && token.IsExported(function) {
					assert.True(t, slices.ContainsFunc(findings, func(f finding) bool { return f.Function == function }), function)
				}
			}
		}
	})
}

type finding struct {
	Rule, File, Function string
	Fixable              bool
}

func reported(t *testing.T, binary, dir string) []finding {
	stdout, _ := run(t, dir, 1, binary, "-format=json")
	var report struct{ Findings []finding }
	require.NoError(t, json.Unmarshal([]byte(stdout), &report))
	return report.Findings
}

// readTree returns the files below dir that end in suffix, by their paths without it.
func readTree(t *testing.T, dir, suffix string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutSuffix(path, suffix); ok && err == nil {
			var text []byte
			text, err = os.ReadFile(filepath.Join(dir, path))
			files[name] = string(text)
		}
		return err
	}))
	return files
}

func assertTree(t *testing.T, want map[string]string, dir string) {
	t.Helper()
	got := readTree(t, dir, ".go")
	for name, text := range want {
		assert.Equal(t, text, got[name], name)
	}
}

// copyFixes returns a copy of the module, with the given sources.
func copyFixes(t *testing.T, sources map[string]string) string {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(fixesModule)))
	for name, text := range sources {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name+".go"), []byte(text), 0o600))
	}
	run(t, dir, 0, "go", "mod", "edit", "-replace=github.com/poolvet/poolvet/poolkit="+ruletest.Path(t, "poolkit"))
	return dir
}

func withCRLF(sources map[string]string) map[string]string {
	converted := map[string]string{}
	for name, text := range sources {
		converted[name] = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return converted
}

func comments(t *testing.T, source string) (texts []string) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ParseComments)
	require.NoError(t, err)
	for _, group := range file.Comments {
		for _, comment := range group.List {
			texts = append(texts, comment.Text)
		}
	}
	return texts
}
