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

// TestLevels checks that growth with load is an error, and growth with a batch, or with events that may be few, a warning.
func TestLevels(t *testing.T) {
	var findings []suite.Finding
	for _, result := range analysistest.Run(t, ruletest.Module(t, "libraries"), analyzers.Analyzer, "./levels/...") {
		require.NoError(t, result.Action.Err)
		findings = append(findings, result.Action.Result.(*suite.Result).Findings...)
	}
	require.NotEmpty(t, findings)
	for _, f := range findings {
		if f.Rule.Name == "rawgo" {
			continue
		}
		assert.True(t, strings.HasSuffix(strings.ToLower(f.Entry.Function), string(f.Severity)), "%s draws a %s", f.Entry.Function, f.Severity)
	}
}
