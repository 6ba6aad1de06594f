// Package project finds out where code lives: its module, workspace and repository.
package project

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
)

// A Place is where a package lives. It follows from what every host tells of
// that one package, so that hosts cannot disagree on it.
type Place struct {
	Package string // import path
	Dir     string
	Module  string
	// Root is the module's directory, or "" for a copy in the module cache or a vendor folder.
	Root       string
	Main       bool // in the main module or the workspace
	FirstParty bool // that, or in a directory replacement
	Standard   bool // in the Go distribution
}

// Locate places the package in dir. Main modules and the Go distribution have no version.
func Locate(importPath, dir, module, version string) Place {
	place := Place{Package: importPath, Dir: dir, Module: module}
	if version != "" {
		slashed := filepath.ToSlash(dir)
		if vendor, ok := strings.CutSuffix(slashed, "/vendor/"+importPath); ok {
			place.FirstParty = isVendoredDirectory(filepath.Join(vendor, "vendor"), module)
			return place
		}
		if strings.Contains(slashed, "@v") { // how the module cache names its folders
			return place
		}
	}
	place.Root = ModuleRoot(dir)
	if module == "" {
		data, _ := os.ReadFile(filepath.Join(place.Root, "go.mod")) // lone files have none
		declared := modfile.ModulePath(data)
		place.Standard = declared == "std" || declared == "cmd"
	}
	place.FirstParty = !place.Standard
	place.Main = place.FirstParty && version == ""
	return place
}

// isVendoredDirectory reports whether the vendored copy of module came from a directory replacement.
func isVendoredDirectory(vendor, module string) bool {
	manifest, _ := os.ReadFile(filepath.Join(vendor, "modules.txt")) // without it, nothing is replaced
	for line := range strings.Lines(string(manifest)) {
		if strings.HasPrefix(line, "# "+module+" ") {
			_, target, _ := strings.Cut(line, " => ")
			return modfile.IsDirectoryPath(strings.TrimSpace(target))
		}
	}
	return false
}
