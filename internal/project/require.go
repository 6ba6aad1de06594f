package project

import (
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// CanImport reports whether the module at root may import the top package of
// another with no change to go.mod, go.sum or its vendor folder. An indirect
// requirement does not count, as go.sum may lack its checksum.
func CanImport(root, module string) bool {
	data, _ := os.ReadFile(filepath.Join(root, "go.mod")) // lone files have none, and require nothing
	manifest, err := modfile.ParseLax("go.mod", data, nil)
	if err != nil || !slices.ContainsFunc(manifest.Require, func(r *modfile.Require) bool { return r.Mod.Path == module && !r.Indirect }) {
		return false
	}
	for dir := range Upward(root) {
		if (dir == root || Exists(filepath.Join(dir, "go.work"))) && Exists(filepath.Join(dir, "vendor", "modules.txt")) {
			return Exists(filepath.Join(dir, "vendor", module))
		}
	}
	return true
}
