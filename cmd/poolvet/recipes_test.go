package main

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/poolvet/poolvet/internal/ruletest"
)

// This file checks the docs' recipes for installing, CI, hooks and editors.

func runByCI(t *testing.T, block string) {
	for _, command := range commands(block) {
		assert.Contains(t, read(t, ruletest.Path(t, ".ci/run")), " "+command+"\n")
	}
}

func runByInstall(t *testing.T, block string) {
	selections := regexp.MustCompile(`\(example '(.*)'\)`).FindAllStringSubmatch(read(t, ruletest.Path(t, ".ci/install")), -1)
	for _, selection := range selections {
		if strings.HasPrefix(block, selection[1]) {
			return
		}
	}
	t.Errorf(".ci/install does not run:\n%s", block)
}

// isLintedByCI checks the line by which .ci/run finds the workflow for actionlint. .ci/install runs its commands.
func isLintedByCI(t *testing.T, block string) {
	assert.Regexp(t, `\A# \.github/workflows/`, block)
}

// isAGitLabJob leaves running the job's command to .ci/install.
func isAGitLabJob(t *testing.T, block string) {
	var jobs map[string]struct {
		Script    []string
		Artifacts struct{ Reports struct{ Codequality string } }
	}
	require.NoError(t, yaml.Unmarshal([]byte(block), &jobs))
	job := jobs["poolvet"]
	require.Len(t, job.Script, 1)
	assert.True(t, strings.HasSuffix(job.Script[0], "> "+job.Artifacts.Reports.Codequality))
}

func namesTheHook(t *testing.T, block string) {
	type hook struct{ ID, Entry string }
	var config struct{ Repos []struct{ Hooks []hook } }
	var offered []hook
	require.NoError(t, yaml.Unmarshal([]byte(block), &config))
	require.NoError(t, yaml.Unmarshal([]byte(read(t, ruletest.Path(t, ".pre-commit-hooks.yaml"))), &offered))
	assert.Equal(t, offered[0].ID, config.Repos[0].Hooks[0].ID)
	assert.Contains(t, shell(t, ruletest.NewModule(t, shop), offered[0].Entry), shopFinding)
}

// namesThePlugin compares the recipe with the build of golangci-lint that is tested.
func namesThePlugin(t *testing.T, block string) {
	var config struct {
		Version string
		Plugins []struct{ Module, Import string }
	}
	require.NoError(t, yaml.Unmarshal([]byte(block), &config))
	tool := ruletest.Path(t, "tools/golangci-lint")
	assert.Contains(t, read(t, tool, "go.mod"), "/golangci-lint/v2 "+config.Version+"\n")
	assert.Contains(t, read(t, tool, "go.mod"), config.Plugins[0].Module+" v")
	assert.Contains(t, read(t, tool, "main.go"), strconv.Quote(config.Plugins[0].Import))
}

func configuresThePlugin(t *testing.T, block string) {
	dir := ruletest.NewModule(t, shop+strings.Replace(shop, "shop.go", "cmd/excluded.go", 1)+"-- .golangci.yml --\n"+block)
	stdout, _ := run(t, dir, 1, golangciBinary(t), "run", "--allow-parallel-runners")
	assert.Contains(t, stdout, shopFinding)
	assert.NotContains(t, stdout, "excluded.go")
}

func checksEachModule(t *testing.T, block string) {
	needs(t, "git")
	dir := ruletest.NewModule(t, shop+`-- worker/go.mod --
module example.com/worker
-- worker/testdata/go.mod --
not a module
`+strings.Replace(shop, "shop.go", "worker/worker.go", 1))
	printed := shell(t, dir, "git init -q && git add .\n"+block)
	assert.Contains(t, printed, "::warning file=shop.go,")
	assert.Contains(t, printed, "::warning file=worker/worker.go,")
	assert.NotContains(t, printed, "testdata")
}

func fillsTheQuickfixList(t *testing.T, block string) {
	needs(t, "vim")
	dir := ruletest.NewModule(t, shop+"-- vimrc --\n"+block)
	run(t, dir, 1, "vim", "-es", "-N", "-i", "NONE", "-u", "vimrc", "-c", "write",
		"-c", `call writefile(map(getqflist(), {_, e -> e.lnum .. ":" .. e.col}), "list")`, "-c", "quit", "shop.go")
	assert.Contains(t, read(t, dir, "list"), "3:14\n")
}

func matchesFindings(t *testing.T, block string) {
	var config struct {
		Tasks []struct {
			Command        string
			Args           []string
			ProblemMatcher struct {
				Pattern struct {
					Regexp             string
					File, Line, Column int
				}
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(block), &config))
	dir, task := ruletest.NewModule(t, shop), config.Tasks[0]
	stdout, _ := run(t, dir, 1, task.Command, strings.ReplaceAll(task.Args[0], "${fileDirname}", dir))
	pattern := task.ProblemMatcher.Pattern
	match := regexp.MustCompile(pattern.Regexp).FindStringSubmatch(strings.TrimSpace(stdout))
	require.NotNil(t, match)
	assert.Equal(t, []string{"shop.go", "3", "14"}, []string{match[pattern.File], match[pattern.Line], match[pattern.Column]})
}
