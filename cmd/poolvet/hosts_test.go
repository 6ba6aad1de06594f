package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/poolvet/poolvet/internal/project"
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
			dependOn(t, dir)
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

// build compiles the command. The test binary may be built for the race detector, and go vet would run it for every dependency.
func build(t *testing.T) string {
	binary := filepath.Join(t.TempDir(), "poolvet.exe")
	run(t, ".", 0, "go", "build", "-buildvcs=false", "-o", binary, ".")
	return binary
}

// run fails the test if the command's exit status is above maxStatus.
func run(t *testing.T, dir string, maxStatus int, name string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errOut bytes.Buffer
	command := exec.Command(name, args...)
	command.Dir, command.Stdout, command.Stderr = dir, &out, &errOut
	command.Env = append(command.Environ(), "GOWORK=off", "GOLANGCI_LINT_CACHE="+t.TempDir())
	err := command.Run()
	if status := command.ProcessState.ExitCode(); status < 0 || status > maxStatus {
		t.Fatalf("%s: %v\n%s", command, err, &errOut)
	}
	return out.String(), errOut.String()
}

// dependOn lets the cache of go test see files that only other processes read.
func dependOn(t *testing.T, dir string) {
	require.NoError(t, filepath.WalkDir(dir, func(_ string, _ fs.DirEntry, err error) error { return err }))
}

var noise = regexp.MustCompile(`(?m)^(go: downloading .*|# .*)\n`)

func lines(output string) []string {
	return strings.FieldsFunc(noise.ReplaceAllString(output, ""), func(r rune) bool { return r == '\n' })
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

const golangciConfig = `
version: "2"
run: {allow-parallel-runners: true, relative-path-mode: wd}
issues: {max-same-issues: 0, max-issues-per-linter: 0, uniq-by-line: false}
linters:
  default: none
  enable: [poolvet]
  settings:
    custom:
      poolvet: {type: module, settings: %s}
`

func golangci(t *testing.T, dir string, flags ...string) (findings []string) {
	binary := os.Getenv("GOLANGCI_LINT")
	if binary == "" {
		t.Skip("GOLANGCI_LINT is not set; .ci/run builds one")
	}
	inline := []byte("{}")
	if file := filepath.Join(dir, ".poolvet.yml"); project.Exists(file) {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		var settings map[string]any
		require.NoError(t, yaml.Unmarshal(text, &settings))
		inline, err = json.Marshal(settings)
		require.NoError(t, err)
	}
	config := filepath.Join(t.TempDir(), "golangci.yml")
	require.NoError(t, os.WriteFile(config, fmt.Appendf(nil, golangciConfig, inline), 0o600))
	args := []string{"run", "--config", config, "--show-stats=false", "--output.text.print-issued-lines=false"}
	stdout, _ := run(t, dir, 1, binary, append(args, flags...)...)
	for _, line := range lines(stdout) {
		findings = append(findings, strings.TrimSuffix(line, " (poolvet)"))
	}
	return findings
}
