package baseline

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWriteKeepsTextAndOrder(t *testing.T) {
	entries := []Entry{
		{"example.com/b", "example.com/b", "é, 100% {a}: #b.go", "(*T).Run", "rawgo", "h1"},
		{"example.com/a", "example.com/a/" + strings.Repeat("long ", 40) + "x", "null", "true", "fanout", "h2"},
		{"example.com/a", "example.com/a", "a.go", "", "directive", "h3"},
		{"example.com/a", "example.com/a", "a.go", "", "directive", "h3"},
	}
	name := filepath.Join(t.TempDir(), "baseline.yml")
	require.NoError(t, Write(name, entries))
	first, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.Equal(t, 5+len(entries), strings.Count(string(first), "\n"), "one line an entry")

	read, err := Read(name)
	require.NoError(t, err)
	assert.ElementsMatch(t, entries, read.Entries())

	slices.Reverse(entries)
	require.NoError(t, Write(name, entries))
	second, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.Equal(t, string(first), string(second))
}

func TestReadRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"modules: {a: []}": "version: missing",
		"version: 1\nmodules:\n  a:\n    - {package: a}":       ":4: modules: an entry needs",
		"version: 1\nmodules:\n<<<<<<< HEAD\n  a: []\n=======": "the file has a merge conflict",
		"version:\u00a01\nmodules: {}":                         "a no-break space",
		strings.Repeat(" ", maxSize+1):                         "larger than the limit of 16 MiB",
	} {
		name := filepath.Join(t.TempDir(), "baseline.yml")
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
		_, err := Read(name)
		assert.ErrorContains(t, err, want)
	}
}

func TestMatch(t *testing.T) {
	entry := func(function, rule, code string) Entry { return Entry{Function: function, Rule: rule, Code: code} }
	accepted, unused := Match(
		[]Entry{entry("F", "rawgo", "kept"), entry("G", "rawgo", "before"), entry("H", "rawgo", "same")},
		[]Entry{entry("F", "rawgo", "new"), entry("F", "rawgo", "kept"), entry("G", "rawgo", "edited"), entry("H", "fanout", "same")},
	)
	assert.Equal(t, []bool{false, true, true, false}, accepted)
	assert.Equal(t, []Entry{entry("H", "rawgo", "same")}, unused)
}
