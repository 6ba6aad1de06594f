package project

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// Requirements returns those of the module at root. Lone files have none.
func Requirements(root string) []*modfile.Require {
	if manifest := parse(filepath.Join(root, "go.mod"), modfile.ParseLax); manifest != nil {
		return manifest.Require
	}
	return nil
}

// CanImport reports whether the module at root may import the top package of
// another with no change to go.mod, go.sum or its vendor folder. An indirect
// requirement does not count, as go.sum may lack its checksum.
func CanImport(root, module string) bool {
	// This is asked for each package, and few modules are worth parsing.
	if text, _ := os.ReadFile(filepath.Join(root, "go.mod")); !bytes.Contains(text, []byte(module)) {
		return false
	}
	if !slices.ContainsFunc(Requirements(root), func(r *modfile.Require) bool { return r.Mod.Path == module && !r.Indirect }) {
		return false
	}
	for dir := range Upward(root) {
		if (dir == root || Exists(filepath.Join(dir, "go.work"))) && Exists(filepath.Join(dir, "vendor", "modules.txt")) {
			return Exists(filepath.Join(dir, "vendor", module))
		}
	}
	return true
}
