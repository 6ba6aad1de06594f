package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestTable runs the rows that need no tool but go, and checks no timing.
func TestTable(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		"go.mod":              {Data: []byte("module example.com/app\n\ngo 1.23\n")},
		"app.go":              {Data: []byte("package app\n\nimport \"example.com/app/internal/hub\"\n\nfunc Run() { go hub.F() }\n")},
		"internal/hub/hub.go": {Data: []byte("package hub\n\nfunc F() {}\n")},
	}))
	var table strings.Builder
	b := &bench{peers: []string{"vet"}, runs: 1}
	require.NoError(t, b.run(&table, []string{"empty", "hosts", "edit", "scale", "model"}, dir, nil))

	assert.Contains(t, table.String(), "8 lines in 2 packages")
	for _, row := range []string{"Empty caches", "As a go vet tool", "After an edit to `example.com/app/internal/hub`", "Ten copies", "Model and rules"} {
		assert.Contains(t, table.String(), "\n| "+row)
	}
	assert.NoFileExists(t, dir+"/internal/hub/benchedit.go", "the original is left alone")
}
