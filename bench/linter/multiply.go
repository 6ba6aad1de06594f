package main

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/poolvet/poolvet/internal/project"
)

// multiply fills a new folder at a module's root with copies of the module's
// code, named c0, c1 and so on. Each imports its own packages; dependencies are shared.
func multiply(into string, times int) error {
	root := filepath.Dir(into)
	module, err := goOutput(root, []string{"GOWORK=off"}, "list", "-m")
	if err != nil {
		return err
	}
	files, err := moduleFiles(root)
	if err != nil {
		return err
	}
	packageDirs := map[string]bool{}
	for _, name := range files {
		if strings.HasSuffix(name, ".go") {
			packageDirs[path.Dir(name)] = true
		}
	}
	for i := range times {
		folder := path.Join(filepath.Base(into), "c"+strconv.Itoa(i))
		var renames []string
		for dir := range packageDirs {
			renames = append(renames, strconv.Quote(path.Join(module, dir)), strconv.Quote(path.Join(module, folder, dir)))
		}
		renamer := strings.NewReplacer(renames...)
		for _, name := range files {
			content, err := os.ReadFile(filepath.Join(root, name))
			target := filepath.Join(root, folder, name)
			err = cmp.Or(err, os.MkdirAll(filepath.Dir(target), 0o700), os.WriteFile(target, []byte(renamer.Replace(string(content))), 0o600))
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// moduleFiles lists the files that the module's packages can use, by path from its root.
func moduleFiles(root string) (files []string, err error) {
	skipped := append(project.NestedModules(root), filepath.Join(root, "vendor"), filepath.Join(root, ".git"))
	err = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		name, _ := project.Within(root, file)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(skipped, file):
			return filepath.SkipDir
		case entry.Type().IsRegular() && name != "go.mod" && name != "go.work" && !strings.HasSuffix(name, "_test.go"):
			files = append(files, name)
		}
		return nil
	})
	return files, err
}
