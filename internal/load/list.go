package load

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// list returns the packages that the patterns name, with all that they import.
func (l *loader) list() ([]*packages.Package, error) {
	config := &packages.Config{
		Mode:  packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule | packages.NeedForTest,
		Dir:   l.Dir,
		Tests: l.Tests,
	}
	if l.runCgo {
		config.Mode |= packages.NeedCompiledGoFiles
	}
	if l.Tags != "" {
		config.BuildFlags = []string{"-tags=" + l.Tags}
	}
	roots, err := packages.Load(config, l.Patterns...)
	if err != nil {
		// go/packages puts its own bookkeeping before the go command's words.
		if _, words, ok := strings.Cut(err.Error(), "stderr: "); ok {
			err = errors.New(strings.TrimSpace(words))
		}
		return nil, err
	}
	if err := listErrors(roots); err != nil {
		return nil, err
	}
	if len(roots) == 0 || len(l.Patterns) > 1 {
		if err := l.checkPatterns(config.BuildFlags); err != nil {
			return nil, err
		}
	}
	if len(roots) == 0 {
		return nil, fmt.Errorf("%s matched no packages", strings.Join(l.Patterns, " "))
	}
	return roots, nil
}

// checkPatterns finds what go/packages passes over: the go command's warning
// that a pattern matched nothing, and some of its refusals.
func (l *loader) checkPatterns(flags []string) error {
	_, warnings, err := goCommand(l.Dir, slices.Concat([]string{"list", "-e", "-find", "-f={{0}}"}, flags, []string{"--"}, l.Patterns)...)
	for line := range strings.Lines(warnings) {
		if strings.Contains(line, "matched no packages") {
			err = errors.Join(err, errors.New(strings.TrimSpace(strings.TrimPrefix(line, "go: warning: "))))
		}
	}
	return err
}

// listErrors leaves out those of modules. The go command builds in spite of them, as when
// it cannot learn the date of a version, and repeats any that matter for each package.
func listErrors(roots []*packages.Package) error {
	var faults []error
	for pkg := range packages.Postorder(roots) {
		for _, fault := range pkg.Errors {
			if fault.Pos == "" {
				faults = append(faults, errors.New(fault.Msg))
			} else {
				faults = append(faults, fault)
			}
		}
	}
	return joinFew(faults)
}

// joinFew joins the first few distinct faults, as later ones mostly follow from those.
func joinFew(faults []error) error {
	const few = 10
	var kept []error
	for _, fault := range faults {
		if slices.ContainsFunc(kept, func(other error) bool { return other.Error() == fault.Error() }) {
			continue
		}
		if len(kept) == few {
			return errors.Join(append(kept, errors.New("too many errors"))...)
		}
		kept = append(kept, fault)
	}
	return errors.Join(kept...)
}
