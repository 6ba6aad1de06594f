package analyzers_test

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/internal/ruletest"
)

// The rules on growth differ in what they blame, so any of them catches such a fault.
var growth = []string{"fanout", "unboundedgo", "unboundedpool", "unboundedqueue"}

// TestIncidents checks that each faulty package draws a rule of its kind, and its fix no rule that matters.
func TestIncidents(t *testing.T) {
	for _, module := range []string{"incidents", "reports"} {
		dir := ruletest.Module(t, module)
		rules := rulesByPackage(t, dir)
		for _, row := range readCases(t, dir) {
			name, wanted := row[0], []string{row[1]}
			if slices.Contains(growth, row[1]) {
				wanted = growth
			}
			bad, good := rules[name+"/bad"], rules[name+"/good"]
			assert.True(t, slices.ContainsFunc(bad, func(rule string) bool { return slices.Contains(wanted, rule) }), "%s draws only %v", name, bad)
			assert.Subset(t, []string{"rawgo", "unnamedworker"}, good, "the fix of %s", name)
		}
	}
}

func readCases(t *testing.T, dir string) [][]string {
	file, err := os.ReadFile(filepath.Join(dir, "cases.tsv"))
	require.NoError(t, err)
	reader := csv.NewReader(strings.NewReader(string(file)))
	reader.Comma, reader.LazyQuotes = '\t', true
	rows, err := reader.ReadAll()
	require.NoError(t, err)
	require.Greater(t, len(rows), 1)
	return rows[1:]
}

// unexpecting lets analysistest load and run a module whose findings have no want comments.
type unexpecting struct{}

func (unexpecting) Errorf(string, ...any) {}

// rulesByPackage returns the rules that each NAME/bad and NAME/good draws, with the packages below it.
func rulesByPackage(t *testing.T, dir string) map[string][]string {
	rules := map[string][]string{}
	for _, result := range analysistest.Run(unexpecting{}, dir, analyzers.Analyzer, "./...") {
		require.NoError(t, result.Action.Err)
		path := strings.Split(result.Action.Package.PkgPath, "/")
		side := path[2] + "/" + path[3]
		rules[side] = append(rules[side], categories(result.Action.Diagnostics)...)
	}
	return rules
}

func categories(diagnostics []analysis.Diagnostic) (names []string) {
	for _, d := range diagnostics {
		names = append(names, d.Category)
	}
	return names
}
