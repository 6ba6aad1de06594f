package vet

import (
	"encoding/json"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/poolvet/poolvet/internal/project"
)

// withFindings returns the name of the unit's configuration, or of a copy that
// asks for findings too.
//
// Go 1.26 files a run for facts alone under the same key as a full run.
// After "go vet ./a", where a imports b, "go vet ./b" would replay b's silence.
func withFindings(configFile string) (string, error) {
	data, err := os.ReadFile(configFile)
	if err != nil {
		return "", err
	}
	var unit unitchecker.Config
	if err := json.Unmarshal(data, &unit); err != nil {
		return "", fmt.Errorf("%s: %w", configFile, err)
	}
	module, version := unit.ModulePath, unit.ModuleVersion //nolint:staticcheck // Go 1.26 sets only these
	if !unit.VetxOnly || !project.Locate(unit.ImportPath, unit.Dir, module, version).Main || hasTestVariant(&unit) {
		return configFile, nil
	}
	unit.VetxOnly = false
	if data, err = json.Marshal(unit); err != nil {
		return "", err
	}
	copyName := filepath.Join(filepath.Dir(configFile), "poolvet.cfg")
	return copyName, os.WriteFile(copyName, data, 0o600)
}

// hasTestVariant reports whether the package has test files of its own. If so,
// go vet checks it together with those, under another key.
func hasTestVariant(unit *unitchecker.Config) bool {
	entries, _ := os.ReadDir(unit.Dir) // at worst, findings are shown twice
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		name := filepath.Join(unit.Dir, entry.Name())
		if !strings.HasSuffix(name, "_test.go") || strings.ContainsAny(entry.Name()[:1], "._") || slices.Contains(unit.IgnoredFiles, name) {
			return false
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.PackageClauseOnly)
		return err == nil && !strings.HasSuffix(file.Name.Name, "_test")
	})
}
