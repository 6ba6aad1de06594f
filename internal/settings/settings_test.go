package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/internal/rule"
)

var (
	rawgo      = &rule.Rule{Name: "rawgo", Severity: rule.Warning}
	poolleak   = &rule.Rule{Name: "poolleak", Severity: rule.Error}
	timerpanic = &rule.Rule{Name: "timerpanic", Severity: rule.Error, Off: true}
	testRules  = []*rule.Rule{rawgo, poolleak, timerpanic}
)

func read(t *testing.T, text string) (policy *Policy, root string, err error) {
	root = t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(root, ".poolvet.yml"), []byte(text), 0o600))
	policy, err = (&Source{Rules: testRules}).For(root)
	return policy, root, err
}

func TestRuleSwitches(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "rawgo poolleak",
		"# nothing\n---\n":                       "rawgo poolleak",
		"disable:\nexclude:\n":                   "rawgo poolleak",
		"\ufeffdisable:\r\n  - RawGo\r\n":        "poolleak",
		"disable: rawgo, poolleak":               "",
		"enable: [timerpanic]":                   "rawgo poolleak timerpanic",
		"enable: all\ndisable: rawgo":            "poolleak timerpanic",
		"enable: [rawgo]\ndisable: [all]\n---\n": "rawgo",
	} {
		policy, _, err := read(t, text)
		require.NoError(t, err, text)
		var enabled []string
		for _, r := range testRules {
			if policy.Enabled(r) {
				enabled = append(enabled, r.Name)
			}
		}
		assert.Equal(t, want, strings.Join(enabled, " "), text)
	}
}

func TestValues(t *testing.T) {
	policy, root, err := read(t, `
severity: {RawGo: Error}
fail-on: error
strict: yes
baseline: ci\accepted.yml
follow: [example.com/corp/..., example.org/*/kit]
max-workers: 5_000
`)
	require.NoError(t, err)
	assert.Equal(t, rule.Error, policy.Severity(rawgo, rule.Finding{}))
	assert.Equal(t, rule.Warning, policy.Severity(poolleak, rule.Finding{Mild: true}))
	assert.False(t, policy.Fails(rule.Warning))
	assert.True(t, policy.Options.Strict)
	assert.Equal(t, filepath.Join(root, "ci", "accepted.yml"), policy.BaselineFile)
	assert.Equal(t, []int64{5000, 1_000_000}, []int64{policy.Options.MaxWorkers, policy.Options.MaxQueue})
	for module, want := range map[string]bool{
		"example.com/corp": true, "example.com/corp/x/v2": true, "example.org/a/kit": true, "example.com/corporate": false, "": false,
	} {
		assert.Equal(t, want, policy.Options.Follows(module), module)
	}
}

func TestExclusions(t *testing.T) {
	for glob, want := range map[string]bool{
		"a/b/c_mock.go": true, "a": true, "a/": true, "./a/b": true, "/a": true, `a\b`: true, "./a/...": true,
		"a/**": true, "**/b/**": true, "*_mock.go": true, "a/*/*.go": true,
		"b": false, "a/*.go": false, "a/b/c": false,
	} {
		policy, root, err := read(t, "exclude:\n  - path: '"+glob+"'\n    rules: rawgo")
		require.NoError(t, err, glob)
		file := filepath.Join(root, "a", "b", "c_mock.go")
		assert.Equal(t, want, policy.Excludes(rawgo, root, file), glob)
		assert.False(t, policy.Excludes(poolleak, root, file), glob)
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"tests: true\nfail_on: error":                 `:2: unknown key "fail_on"; the nearest is "fail-on"`,
		"disable:\n  - rawgo\n  - poolleek":           `:3: disable: unknown rule "poolleek"; the nearest is "poolleak"`,
		"severity:\n  rawgo: eror":                    `:2: severity: unknown level "eror"; the nearest is "error"`,
		"exclude:\n  - path: a\n    rule: rawgo":      `:3: exclude: unknown key "rule"; the nearest is "rules"`,
		"exclude:\n  - a\n  - 'b/['":                  `:3: exclude: "b/[" is not a glob`,
		"exclude:\n  - rules: rawgo":                  `:2: exclude: an entry needs a path`,
		"enable: rawgo\ndisable: rawgo":               `:2: disable: rawgo is both enabled and disabled`,
		"exclude:\n  - **/mocks":                      `:2: invalid YAML: did not find expected alphabetic or numeric character; a glob that starts with * needs quotes`,
		"max-queue: '5'":                              `:1: max-queue: expected a whole number, found "5" in quotes`,
		"tests: maybe":                                `:1: tests: expected true or false, found "maybe"`,
		"max-queue: 100.000":                          `:1: max-queue: expected a whole number`,
		"max-queue: -1":                               `:1: max-queue: must not be negative`,
		"follow: ['https://example.com/x']":           `:1: follow: "https://example.com/x" is not a module path`,
		"- rawgo":                                     `:1: expected "key: value" pairs, found a list`,
		"tests: true\ntests: false":                   `:2: invalid YAML: mapping key "tests" already defined`,
		"disable:\n\t- rawgo":                         `:2: invalid YAML: `,
		"tests: true\n---\nstrict: true":              `:2: a second YAML document`,
		"tests: &a true\nexclude: [&b {pth: a}, *b]":  `:2: exclude: unknown key "pth"`,
		strings.Repeat("# padding\n", maxSize/10+1):   `: larger than the limit of 1 MiB`,
		strings.Repeat("tests: true\n", maxSize/12-1): `:1: more than the limit of 2000 keys`,
	} {
		_, _, err := read(t, text)
		assert.ErrorContains(t, err, ".poolvet.yml"+want)
	}
}
