package settings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"github.com/poolvet/poolvet/internal/project"
	"github.com/poolvet/poolvet/internal/yamlfile"
)

func followPattern(text string) (string, error) {
	pattern := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(text), "..."), "/")
	if module.CheckImportPath(strings.ReplaceAll(pattern, "*", "x")) != nil {
		return "", fmt.Errorf("%q is not a module path", text)
	}
	return pattern, nil
}

// IdleFollows describes each follow entry that covers nothing that the modules at roots require.
func (p *Policy) IdleFollows(roots []string) (idle []error) {
	if len(p.follow) == 0 {
		return nil
	}
	var required []string
	for _, root := range roots {
		for _, requirement := range project.Requirements(root) {
			required = append(required, requirement.Mod.Path)
		}
	}
	for i, pattern := range p.follow {
		if slices.ContainsFunc(required, func(path string) bool { return module.MatchPrefixPatterns(pattern, path) }) {
			continue
		}
		err := fmt.Errorf("%q matches no module that go.mod requires", pattern)
		if at := slices.IndexFunc(required, func(path string) bool { return strings.HasPrefix(pattern, path+"/") }); at >= 0 {
			err = fmt.Errorf("%w; write the module's path, %s", err, required[at])
		}
		idle = append(idle, p.doc.Place(yamlfile.At(err, "follow", strconv.Itoa(i))))
	}
	return idle
}
