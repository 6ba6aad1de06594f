package cli

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/output"
	"github.com/poolvet/poolvet/internal/project"
	"github.com/poolvet/poolvet/internal/settings"
	"github.com/poolvet/poolvet/internal/suite"
)

// saySkipped names the settings and the modules that played no part.
func (j *job) saySkipped(results []*suite.Result) {
	for _, idle := range j.idleSettings(results) {
		j.say("%s", strings.TrimPrefix(idle.Error(), j.dir+string(filepath.Separator)))
	}
	if skipped := j.skippedModules(results); len(skipped) > 0 {
		j.say("%s not checked: %s", count(len(skipped), "nested module was", "nested modules were"), strings.Join(skipped, ", "))
	}
}

// idleSettings describes the rows that met no package, and the follow entries that met no
// module. Only a run over all that a settings file governs can tell.
func (j *job) idleSettings(results []*suite.Result) (idle []error) {
	met := map[string]bool{}
	var policies []*settings.Policy
	var roots []string
	for _, result := range results {
		for _, path := range result.Libraries {
			met[path] = true
		}
		policy, _ := j.settings.For(result.Place.Root) // the analysis has read it already
		if !slices.Contains(policies, policy) {
			policies = append(policies, policy)
		}
		if !slices.Contains(roots, result.Place.Root) {
			roots = append(roots, result.Place.Root)
		}
	}
	for _, policy := range policies {
		if j.covers(filepath.Dir(policy.File)) {
			idle = slices.Concat(idle, policy.IdleLibraries(met), policy.IdleFollows(roots))
		}
	}
	return idle
}

// skippedModules returns the modules that the patterns seem to cover, but that the go command leaves out.
func (j *job) skippedModules(results []*suite.Result) (skipped []string) {
	for _, tree := range j.trees() {
		for _, root := range project.NestedModules(tree) {
			if !slices.ContainsFunc(results, func(r *suite.Result) bool { return r.Place.Root == root }) {
				skipped = append(skipped, output.Relative(j.dir, root))
			}
		}
	}
	slices.Sort(skipped)
	return slices.Compact(skipped)
}

// sayUnread names the likely launchers whose starts an inventory lacks.
func (j *job) sayUnread(results []*suite.Result) {
	calls := map[string]int{}
	for _, result := range results {
		for _, launcher := range result.Unread {
			calls[launcher]++
		}
	}
	for _, launcher := range slices.Sorted(maps.Keys(calls)) {
		j.say("not listed: %s of %s, which may start goroutines; describe it under libraries in .poolvet.yml, or follow its module",
			count(calls[launcher], "call", "calls"), launcher)
	}
}
