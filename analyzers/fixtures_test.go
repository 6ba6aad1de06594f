package analyzers_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/internal/ruletest"
)

// TestStarts runs the whole suite, as each start must draw one rule and no other.
func TestStarts(t *testing.T) {
	analysistest.Run(t, ruletest.Module(t, "rules"), analyzers.Analyzer, "./...")
}
