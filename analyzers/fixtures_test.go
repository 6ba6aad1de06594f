package analyzers_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/poolvet/poolvet/analyzers"
)

func fixtures(t *testing.T, module string) string {
	t.Setenv("GOWORK", "off")
	dir, err := filepath.Abs(filepath.Join("..", "testdata", module))
	require.NoError(t, err)
	return dir
}

// TestStarts runs the whole suite, as each start must draw one rule and no other.
func TestStarts(t *testing.T) {
	analysistest.Run(t, fixtures(t, "rules"), analyzers.Analyzer, "./...")
}
