// Package ruletest runs rules on their fixtures.
package ruletest

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/txtar"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/project"
)

// Path returns the absolute path of a file or folder of this repository.
func Path(t *testing.T, name string) string {
	dir, err := os.Getwd()
	require.NoError(t, err)
	return filepath.Join(project.ModuleRoot(dir), name)
}

// DependOn lets the cache of go test see files that only other processes read.
func DependOn(t *testing.T, dir string) {
	require.NoError(t, filepath.WalkDir(dir, func(_ string, _ fs.DirEntry, err error) error { return err }))
}

// Module returns the directory of a fixture module, and takes the test out of the workspace.
func Module(t *testing.T, name string) string {
	t.Setenv("GOWORK", "off")
	dir := Path(t, filepath.Join("testdata", name))
	DependOn(t, dir)
	// This downloads what the fixtures import, which analysistest will not do.
	output, err := exec.Command("go", "list", "-C", dir, "-deps", "./...").CombinedOutput()
	require.NoError(t, err, "%s", output)
	return dir
}

// NewModule writes the files of a txtar archive into a new module, example.com/shop.
// It requires poolkit if they mention it.
func NewModule(t *testing.T, archive string) (dir string) {
	manifest := "-- go.mod --\nmodule example.com/shop\n\ngo 1.27\n"
	if strings.Contains(archive, "poolkit") {
		manifest += fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", catalog.PoolkitPath, Path(t, "poolkit"))
	}
	files, err := txtar.FS(txtar.Parse([]byte(manifest + archive)))
	require.NoError(t, err)
	dir = t.TempDir()
	require.NoError(t, os.CopyFS(dir, files))
	return dir
}

// Check compares what an analyzer finds with the want comments of source. That
// is a file with no package clause, which more files may follow as in a txtar archive.
func Check(t *testing.T, analyzer *analysis.Analyzer, source string) {
	t.Helper()
	t.Setenv("GOWORK", "off")
	analysistest.Run(t, NewModule(t, "-- shop.go --\npackage shop\n"+source), analyzer, "./...")
}
