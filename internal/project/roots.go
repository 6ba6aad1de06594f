package project

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// nearestWith returns the nearest directory at or above dir that holds one of names, or "".
func nearestWith(dir string, names ...string) string {
	for at := range Upward(dir) {
		if slices.ContainsFunc(names, func(name string) bool { return Exists(filepath.Join(at, name)) }) {
			return at
		}
	}
	return ""
}

// ModuleRoot returns the root of the module around dir, or dir if there is none.
func ModuleRoot(dir string) string { return cmp.Or(nearestWith(dir, "go.mod"), dir) }

// RepositoryRoot returns the root of the checkout around dir. Without version
// control, that of the workspace or else the module stands in.
func RepositoryRoot(dir string) string {
	return cmp.Or(nearestWith(dir, ".git", ".hg", ".jj", ".svn"), nearestWith(dir, "go.work"), ModuleRoot(dir))
}

// LocalModules returns the roots of the main modules that the go command sees
// from dir, and of their other directory replacements. It passes over files that do
// not parse, which the go command goes on to report.
func LocalModules(dir string) (main, replaced []string) {
	addReplaced := func(base string, replaces []*modfile.Replace) {
		for _, replace := range replaces {
			if replace.New.Version == "" {
				replaced = append(replaced, Resolve(base, replace.New.Path))
			}
		}
	}
	workFile := os.Getenv("GOWORK")
	if root := nearestWith(dir, "go.work"); root != "" && (workFile == "" || workFile == "auto") {
		workFile = filepath.Join(root, "go.work")
	}
	if work := parse(workFile, modfile.ParseWork); work != nil {
		for _, use := range work.Use {
			main = append(main, Resolve(filepath.Dir(workFile), use.Path))
		}
		addReplaced(filepath.Dir(workFile), work.Replace)
	} else {
		main = []string{ModuleRoot(dir)}
	}
	for _, root := range main {
		if mod := parse(filepath.Join(root, "go.mod"), modfile.Parse); mod != nil {
			addReplaced(root, mod.Replace)
		}
	}
	return main, slices.DeleteFunc(replaced, func(root string) bool { return slices.Contains(main, root) })
}

func parse[File any](name string, parser func(string, []byte, modfile.VersionFixer) (*File, error)) *File {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil
	}
	file, _ := parser(name, data, nil)
	return file
}

// NestedModules returns the roots of the modules below dir, in the folders that "..." reaches.
func NestedModules(dir string) (roots []string) {
	// The separator makes the walk enter dir even if it is a symbolic link.
	top := dir + string(filepath.Separator)
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == top {
			return nil // a folder that cannot be read holds nothing to tell of
		}
		name := entry.Name()
		switch {
		case !entry.IsDir():
			if root := filepath.Dir(path); name == "go.mod" && root != dir {
				roots = append(roots, root)
			}
		case strings.ContainsAny(name[:1], "._"), name == "testdata", name == "vendor", name == "node_modules":
			return filepath.SkipDir
		}
		return nil
	})
	return roots
}
