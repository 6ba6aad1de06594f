package catalog_test

import (
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/mod/modfile"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/ruletest"
	"github.com/poolvet/poolvet/internal/settings"
)

// TestRuleExamples lints the examples that the rules show, with the real libraries and every rule on.
func TestRuleExamples(t *testing.T) {
	dir := moduleLike(t, ruletest.Module(t, "libraries"))
	var all settings.Settings
	for _, r := range analyzers.Rules {
		all.Enable = append(all.Enable, r.Name)
		for kind, example := range map[string]string{"bad": r.Bad, "good": r.Good} {
			folder := filepath.Join(dir, kind+"-"+r.Name)
			require.NoError(t, os.Mkdir(folder, 0o700))
			require.NoError(t, os.WriteFile(filepath.Join(folder, "example.go"), []byte("package example\n\n"+example+"\n"), 0o600))
		}
	}
	drawn := map[string][]string{}
	for _, f := range lint(t, dir, &settings.Source{Inline: &all}, "./...") {
		example := path.Base(f.Entry.Package)
		drawn[example] = append(drawn[example], f.Rule.Name)
	}
	for _, r := range analyzers.Rules {
		assert.Contains(t, drawn["bad-"+r.Name], r.Name, "the wrong example of %s", r.Name)
		assert.Empty(t, drawn["good-"+r.Name], "the right example of %s", r.Name)
	}
}

// moduleLike returns an empty module with the requirements of another.
func moduleLike(t *testing.T, original string) (dir string) {
	read := func(name string) []byte {
		text, err := os.ReadFile(filepath.Join(original, name))
		require.NoError(t, err)
		return text
	}
	manifest, err := modfile.Parse("go.mod", read("go.mod"), nil)
	require.NoError(t, err)
	require.NoError(t, manifest.AddReplace(catalog.PoolkitPath, "", filepath.Join(original, "..", "..", "poolkit"), ""))
	dir = t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), modfile.Format(manifest.Syntax), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.sum"), read("go.sum"), 0o600))
	return dir
}
