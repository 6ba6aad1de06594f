package analyzers_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/internal/ruletest"
	"github.com/poolvet/poolvet/internal/suite"
)

// TestLevels checks that growth with a batch is a warning, and growth with load an error.
func TestLevels(t *testing.T) {
	results := analysistest.Run(t, ruletest.Module(t, "libraries"), analyzers.Analyzer, "./levels")
	require.Len(t, results, 1)
	findings := results[0].Action.Result.(*suite.Result).Findings
	require.NotEmpty(t, findings)
	for _, f := range findings {
		assert.True(t, strings.HasSuffix(strings.ToLower(f.Entry.Function), string(f.Severity)), "%s draws a %s", f.Entry.Function, f.Severity)
	}
}
