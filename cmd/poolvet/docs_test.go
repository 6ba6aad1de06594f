package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/internal/ruletest"
)

// examples says how each code block of a page is checked, in the page's order.
var examples = map[string][]func(t *testing.T, block string){
	"README.md":          {runByCI, lintsAndLists, adopts},
	"docs/baseline.md":   {adopts, isABaseline, buildsUpABaseline},
	"docs/command.md":    {isTheUsage, vets},
	"docs/directives.md": {silences},
	"docs/fixes.md":      {fixes, isAFix, isAFix, isAFix, isAFix, isAFix, isAFix},
	"docs/formats.md":    {isTheJSON},
	"docs/inventory.md":  {isInTheInventory},
	"docs/settings.md":   {areSettings, areSettings},
	"docs/ci.md": {
		runByInstall, runByInstall, isLintedByCI, isAGitLabJob, namesTheHook, namesThePlugin, configuresThePlugin,
		checksEachModule, fillsTheQuickfixList, matchesFindings,
	},
}

// checkedElsewhere are the pages on poolkit, whose tests compare them with its examples, and on benchmarks.
var checkedElsewhere = regexp.MustCompile(`^docs/(poolkit|speed|precision)`)

var codeBlock = regexp.MustCompile("(?ms)^```\\w*\n(.*?)^```$")

func TestDocs(t *testing.T) {
	t.Parallel()
	pages, err := fs.Glob(os.DirFS(ruletest.Path(t, ".")), "docs/*.md")
	require.NoError(t, err)
	for _, page := range append(pages, "README.md") {
		if checkedElsewhere.MatchString(page) {
			continue
		}
		blocks := codeBlock.FindAllStringSubmatch(read(t, ruletest.Path(t, page)), -1)
		require.Len(t, examples[page], len(blocks), "each code block of %s needs a check", page)
		for i, check := range examples[page] {
			t.Run(filepath.Base(page), func(t *testing.T) {
				t.Parallel()
				check(t, blocks[i][1])
			})
		}
	}
}

func read(t *testing.T, name ...string) string {
	text, err := os.ReadFile(filepath.Join(name...))
	require.NoError(t, err)
	return string(text)
}

// commands returns the lines of a block of shell, without their comments.
func commands(block string) (list []string) {
	for line := range strings.Lines(block) {
		command, _, _ := strings.Cut(line, " #")
		list = append(list, strings.TrimSpace(command))
	}
	return list
}

// shell runs commands, which may end with findings, and returns all that they print.
func shell(t *testing.T, dir, commands string) string {
	needs(t, "sh")
	stdout, stderr := run(t, dir, 1, "sh", "-c", commands)
	return stdout + stderr
}

func needs(t *testing.T, program string) {
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(err)
	}
}
