package analyzers_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/analyzers/fanout"
	"github.com/poolvet/poolvet/analyzers/rawgo"
	"github.com/poolvet/poolvet/analyzers/unboundedgo"
	"github.com/poolvet/poolvet/analyzers/unnamedworker"
)

func fixtures(t *testing.T, module string) string {
	t.Setenv("GOWORK", "off")
	dir, err := filepath.Abs(filepath.Join("..", "testdata", module))
	require.NoError(t, err)
	return dir
}

// TestStarts runs the whole suite, as each start must draw one rule and no other.
func TestStarts(t *testing.T) {
	analysistest.Run(t, fixtures(t, "rules"), analyzers.Analyzer, "./...")
}

// TestOwnAnalyzers checks that a rule's own analyzer finds what the suite finds for that rule.
func TestOwnAnalyzers(t *testing.T) {
	dir := fixtures(t, "rules")
	found := func(analyzer *analysis.Analyzer, rule string) (messages []string) {
		for _, result := range analysistest.Run(unexpecting{}, dir, analyzer, "./across", "./fanout", "./named") {
			for _, d := range result.Action.Diagnostics {
				if d.Category == rule {
					messages = append(messages, d.Message)
				}
			}
		}
		return messages
	}
	for _, own := range []*analysis.Analyzer{rawgo.Analyzer, fanout.Analyzer, unboundedgo.Analyzer, unnamedworker.Analyzer} {
		alone := found(own, own.Name)
		assert.NotEmpty(t, alone)
		assert.ElementsMatch(t, found(analyzers.Analyzer, own.Name), alone)
	}
}
