package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/project"
)

// A program is the copy of the code that is checked.
type program struct {
	name     string
	dir      string
	patterns []string
	inGoroot bool
	packages []listed
	hub      listed // the package that most others depend on
	lines    int
}

type listed struct {
	ImportPath, Name, Dir string
	GoFiles, Deps         []string
}

func (p *program) String() string {
	return fmt.Sprintf("%s `%s`: %d lines in %d packages, without tests", p.name, strings.Join(p.patterns, " "), p.lines, len(p.packages))
}

// copyProgram copies the repository around dir. If that is the Go distribution,
// the copy becomes this process's toolchain.
func copyProgram(dir string, patterns []string, scratch string) (*program, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	goroot, err := goOutput(dir, nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	p := &program{name: filepath.Base(dir), patterns: patterns}
	if len(patterns) == 0 {
		p.patterns = []string{"./..."}
	}
	root, duplicate := project.RepositoryRoot(dir), filepath.Join(scratch, "program")
	if _, p.inGoroot = project.Within(goroot, dir); p.inGoroot {
		root = goroot
		err = cmp.Or(os.Setenv("GOROOT", duplicate), os.Setenv("PATH", filepath.Join(duplicate, "bin")+":"+os.Getenv("PATH")))
	}
	below, _ := project.Within(root, dir)
	p.dir = filepath.Join(duplicate, below)
	if err := cmp.Or(err, os.CopyFS(duplicate, os.DirFS(root))); err != nil {
		return nil, err
	}
	return p, p.survey()
}

func (p *program) survey() error {
	// This downloads the modules, and fails if go vet could not load the tests.
	if _, err := goOutput(p.dir, nil, append([]string{"list", "-deps", "-test"}, p.patterns...)...); err != nil {
		return err
	}
	text, err := goOutput(p.dir, nil, append([]string{"list", "-json=ImportPath,Name,Dir,GoFiles,Deps"}, p.patterns...)...)
	if err != nil {
		return err
	}
	dependents := map[string]int{}
	for decoder := json.NewDecoder(strings.NewReader(text)); decoder.More(); {
		var pkg listed
		if err := decoder.Decode(&pkg); err != nil {
			return err
		}
		p.packages = append(p.packages, pkg)
		for _, path := range pkg.Deps {
			dependents[path]++
		}
		for _, file := range pkg.GoFiles {
			src, err := os.ReadFile(filepath.Join(pkg.Dir, file))
			if err != nil {
				return err
			}
			p.lines += bytes.Count(src, []byte("\n"))
		}
	}
	if len(p.packages) == 0 {
		return fmt.Errorf("%s matched no packages", p.patterns)
	}
	p.hub = slices.MaxFunc(p.packages, func(a, b listed) int { return dependents[a.ImportPath] - dependents[b.ImportPath] })
	return nil
}

// edit gives the hub a new exported function, which its importers' caches must notice.
func (p *program) edit(serial int) error {
	src := fmt.Appendf(nil, "package %s\n\n// BenchEdit%d is new.\nfunc BenchEdit%[2]d() {}\n", p.hub.Name, serial)
	return os.WriteFile(filepath.Join(p.hub.Dir, "benchedit.go"), src, 0o600)
}
