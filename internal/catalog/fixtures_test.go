package catalog_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/internal/load"
	"github.com/poolvet/poolvet/internal/ruletest"
	"github.com/poolvet/poolvet/internal/settings"
	"github.com/poolvet/poolvet/internal/suite"
)

// TestLibraries runs the whole suite, so that a second finding for one problem fails it too.
func TestLibraries(t *testing.T) {
	for _, module := range []string{"libraries", "libraries-old"} {
		t.Run(module, func(t *testing.T) { analysistest.Run(t, ruletest.Module(t, module), analyzers.Analyzer, "./...") })
	}
}

// lint checks packages as the command does, which reads no bodies of dependencies.
func lint(t *testing.T, dir string, source *settings.Source, pattern string) (findings []suite.Finding) {
	t.Helper()
	source.Rules = analyzers.Rules
	config := suite.Host{Settings: source}.LoadConfig()
	config.Dir, config.Patterns = dir, []string{pattern}
	results, err := load.Run[*suite.Result](config)
	require.NoError(t, err)
	for _, result := range results {
		findings = append(findings, result.Findings...)
	}
	return slices.DeleteFunc(findings, func(f suite.Finding) bool { return f.Status != suite.Reported })
}

var wantComment = regexp.MustCompile("// want `(.*)`$")

// TestHeavyLibraries spares analysistest the libraries that take long to type-check in full.
func TestHeavyLibraries(t *testing.T) {
	dir := ruletest.Module(t, "heavy/libraries")
	messages := map[string][]string{}
	for _, f := range lint(t, dir, &settings.Source{}, ".") {
		at := fmt.Sprintf("%s:%d", filepath.Base(f.Start.Filename), f.Start.Line)
		messages[at] = append(messages[at], f.Rule.Name+": "+f.Message)
	}
	files, err := filepath.Glob(filepath.Join(dir, "*.go"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		for i, line := range strings.Split(string(text), "\n") {
			at := fmt.Sprintf("%s:%d", filepath.Base(file), i+1)
			if want := wantComment.FindStringSubmatch(line); want == nil {
				assert.Empty(t, messages[at], at)
			} else if assert.Len(t, messages[at], 1, at) {
				assert.Regexp(t, want[1], messages[at][0], at)
			}
		}
	}
}

// TestRefusalsAgree runs one table of configurations through both poolkit and the linter.
func TestRefusalsAgree(t *testing.T) {
	dir := ruletest.Module(t, "libraries")
	for _, source := range []string{"refusals", "../../poolkit"} {
		// The cache of go test sees only what this process reads.
		_, err := os.ReadDir(filepath.Join(dir, source))
		require.NoError(t, err)
	}
	output, err := exec.Command("go", "run", "-C", dir, "./refusals").CombinedOutput()
	require.NoError(t, err, "%s", output)

	var refused, reported []string
	for _, refusal := range regexp.MustCompile(`(?m)^(\d+) (.*)`).FindAllStringSubmatch(string(output), -1) {
		rule := "poolconfig"
		if strings.Contains(refusal[2], "Name is required") {
			rule = "unnamedworker"
		}
		refused = append(refused, "line "+refusal[1]+": "+rule)
	}
	for _, f := range lint(t, dir, &settings.Source{}, "./refusals") {
		reported = append(reported, fmt.Sprintf("line %d: %s", f.Start.Line, f.Rule.Name))
	}
	require.NotEmpty(t, refused)
	assert.ElementsMatch(t, refused, reported, "what poolkit refuses, and what the linter reports")
}
