package main

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/internal/ruletest"
)

// TestHostsAgree runs every fixture module through the command, go vet and, if
// GOLANGCI_LINT names one with the plugin, golangci-lint.
func TestHostsAgree(t *testing.T) {
	binary := build(t)
	manifests, err := filepath.Glob("../../testdata/*/go.mod")
	require.NoError(t, err)
	require.NotEmpty(t, manifests)

	for _, manifest := range manifests {
		dir, err := filepath.Abs(filepath.Dir(manifest))
		require.NoError(t, err)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			ruletest.DependOn(t, dir)
			check := func(patterns ...string) []string {
				stdout, _ := run(t, dir, 1, binary, patterns...)
				return lines(stdout)
			}
			want := check("./...")
			require.NotEmpty(t, want)
			assert.Equal(t, want, check("./..."), "a second run")

			var inParts []string
			for _, part := range parts(t, dir) {
				inParts = append(inParts, check(part...)...)
			}
			assert.ElementsMatch(t, want, inParts, "subsets of the packages")

			_, stderr := run(t, dir, 1, "go", "vet", "-vettool="+binary, "./...")
			assert.ElementsMatch(t, want, lines(stderr), "go vet")

			t.Run("golangci-lint", func(t *testing.T) { assert.ElementsMatch(t, want, golangci(t, dir)) })
		})
	}
}

// TestFollowedModules pins what the hosts agree on: whose summaries count.
func TestFollowedModules(t *testing.T) {
	for module, want := range map[string][]string{
		"vendored": {"Followed", "Local"},
		"hosts":    {"ThroughTwoPackages", "ThroughTheSettings", "ThroughAModuleNotImported"},
	} {
		stdout, _ := run(t, filepath.Join("../../testdata", module), 1, "poolvet", "-disable=all", "-enable=unboundedgo", "-format=json")
		var report struct{ Findings []struct{ Function string } }
		require.NoError(t, json.Unmarshal([]byte(stdout), &report))
		var functions []string
		for _, f := range report.Findings {
			functions = append(functions, f.Function)
		}
		assert.Equal(t, want, functions)
	}
}

// parts deals the module's packages into a few groups, so that neighbours are apart.
func parts(t *testing.T, dir string) [][]string {
	stdout, _ := run(t, dir, 0, "go", "list", "./...")
	packages := lines(stdout)
	groups := make([][]string, min(3, len(packages)))
	for i, pkg := range packages {
		groups[i%len(groups)] = append(groups[i%len(groups)], pkg)
	}
	return groups
}
