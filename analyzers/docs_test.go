package analyzers_test

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/internal/output"
)

var update = flag.Bool("update", false, "rewrite docs/rules from the rules' text")

func TestRulePages(t *testing.T) {
	const (
		dir    = "../docs/rules"
		notice = "<!-- Generated from the rules' text by: go test ./analyzers -run TestRulePages -update -->\n\n"
		advice = "docs/rules is stale; run: go test ./analyzers -run TestRulePages -update"
	)
	pages := map[string]string{filepath.Join(dir, "README.md"): notice + output.RuleIndex(analyzers.Rules)}
	for _, r := range analyzers.Rules {
		pages[filepath.Join(dir, r.Name+".md")] = notice + output.RulePage(r)
	}
	if *update {
		require.NoError(t, os.RemoveAll(dir))
		require.NoError(t, os.MkdirAll(dir, 0o755))
		for name, text := range pages {
			require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
		}
	}
	present, err := filepath.Glob(filepath.Join(dir, "*"))
	require.NoError(t, err)
	require.ElementsMatch(t, slices.Collect(maps.Keys(pages)), present, advice)
	for name, want := range pages {
		got, err := os.ReadFile(name)
		require.NoError(t, err)
		assert.Equal(t, want, string(got), advice)
	}
}
