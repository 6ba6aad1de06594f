package tests

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// readAll joins the files that match the patterns, with white space collapsed.
func readAll(t *testing.T, patterns ...string) string {
	var words []string
	for _, pattern := range patterns {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			words = append(words, strings.Fields(string(text))...)
		}
	}
	return strings.Join(words, " ")
}

func TestCodeInTheDocsComesFromTheExamples(t *testing.T) {
	examples := readAll(t, "../example_test.go", "../poolprom/example_test.go")
	blocks := regexp.MustCompile("```go (.*?) ```").FindAllStringSubmatch(readAll(t, "../../docs/poolkit*.md"), -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		require.True(t, strings.Contains(examples, block[1]), "in no example: %s", block[1])
	}
}
