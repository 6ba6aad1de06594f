package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/output"
	"github.com/poolvet/poolvet/internal/project"
	"github.com/poolvet/poolvet/internal/settings"
	"github.com/poolvet/poolvet/internal/suite"
)

// summarize says what was found, and what was not looked at.
func (j *job) summarize(results []*suite.Result, reported []suite.Finding, baselineIsFresh bool) {
	line := count(len(reported), "finding", "findings") + " in " + count(len(results), "package", "packages")
	if len(reported) > 0 {
		line += ": " + j.countByRule(reported)
	}
	if n := len(findings(results, suite.Baselined)); n > 0 {
		line += fmt.Sprintf("; %d in the baseline", n)
	}
	if n := len(findings(results, suite.Suppressed)); n > 0 {
		line += fmt.Sprintf("; %d suppressed", n)
	}
	j.say("%s", line)

	stale := 0
	for _, entries := range j.staleEntries(results) {
		stale += len(entries)
	}
	if stale > 0 && !baselineIsFresh {
		j.say("%s; -prune-baseline removes such entries", count(stale, "baseline entry no longer matches", "baseline entries no longer match"))
	}
	j.saySkipped(results)
}

// saySkipped names the settings and the modules that played no part.
func (j *job) saySkipped(results []*suite.Result) {
	for _, row := range j.idleLibraries(results) {
		j.say("%s", strings.TrimPrefix(row.Error(), j.dir+string(filepath.Separator)))
	}
	if skipped := j.skippedModules(results); len(skipped) > 0 {
		j.say("%s not checked: %s", count(len(skipped), "nested module was", "nested modules were"), strings.Join(skipped, ", "))
	}
}

// idleLibraries returns the rows that met no package. Only a run over all that a settings file governs can tell.
func (j *job) idleLibraries(results []*suite.Result) (idle []error) {
	met := map[string]bool{}
	var policies []*settings.Policy
	for _, result := range results {
		for _, path := range result.Libraries {
			met[path] = true
		}
		policy, _ := j.settings.For(result.Place.Root) // the analysis has read it already
		if !slices.Contains(policies, policy) {
			policies = append(policies, policy)
		}
	}
	for _, policy := range policies {
		if j.covers(filepath.Dir(policy.File)) {
			idle = append(idle, policy.IdleLibraries(met)...)
		}
	}
	return idle
}

func (j *job) countByRule(reported []suite.Finding) string {
	byName := map[string]int{}
	for _, f := range reported {
		byName[f.Rule.Name]++
	}
	var counts []string
	for _, r := range j.rules {
		if byName[r.Name] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", byName[r.Name], r.Name))
		}
	}
	return strings.Join(counts, ", ")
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

func count(n int, one, many string) string {
	switch n {
	case 0:
		return "no " + many
	case 1:
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
