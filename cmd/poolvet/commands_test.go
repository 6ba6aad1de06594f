package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/poolvet/poolvet/internal/project"
)

// This file runs the hosts for the other tests.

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
	command.Env = append(command.Environ(), "GOWORK=off", "GORACE=atexit_sleep_ms=0", "GOLANGCI_LINT_CACHE="+t.TempDir())
	err := command.Run()
	if status := command.ProcessState.ExitCode(); status < 0 || status > maxStatus {
		t.Fatalf("%s: %v\n%s", command, err, &errOut)
	}
	return out.String(), errOut.String()
}

var noise = regexp.MustCompile(`(?m)^(go: downloading .*|# .*)\n`)

func lines(output string) []string {
	return strings.FieldsFunc(noise.ReplaceAllString(output, ""), func(r rune) bool { return r == '\n' })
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

func golangciBinary(t *testing.T) string {
	binary := os.Getenv("GOLANGCI_LINT")
	if binary == "" {
		t.Skip("GOLANGCI_LINT is not set; .ci/run builds one")
	}
	return binary
}

func golangci(t *testing.T, dir string, flags ...string) (findings []string) {
	binary := golangciBinary(t)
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
