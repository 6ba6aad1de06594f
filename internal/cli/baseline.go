package cli

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/baseline"
	"github.com/poolvet/poolvet/internal/output"
	"github.com/poolvet/poolvet/internal/project"
	"github.com/poolvet/poolvet/internal/suite"
)

// writeBaseline replaces the entries that this run could judge with its
// findings, which are then baselined, and keeps all other entries.
func (j *job) writeBaseline(file string, results []*suite.Result) error {
	drop := j.staleEntries(results)[file]
	var accepted []baseline.Entry
	for _, result := range results {
		drop = append(drop, result.Matched...)
		for i := range result.Findings {
			if f := &result.Findings[i]; f.Status == suite.Reported || f.Status == suite.Baselined {
				f.Status = suite.Baselined
				accepted = append(accepted, f.Entry)
			}
		}
	}
	total, err := rewrite(file, drop, accepted)
	if err == nil {
		j.say("wrote %s to %s", count(total, "entry", "entries"), output.Relative(j.dir, file))
	}
	return err
}

func (j *job) pruneBaselines(results []*suite.Result) error {
	stale := j.staleEntries(results)
	if len(stale) == 0 {
		return errors.New("-prune-baseline needs a baseline: name one with -baseline or in .poolvet.yml")
	}
	for _, file := range slices.Sorted(maps.Keys(stale)) {
		if len(stale[file]) > 0 {
			if _, err := rewrite(file, stale[file], nil); err != nil {
				return err
			}
		}
		j.say("removed %s from %s", count(len(stale[file]), "entry", "entries"), output.Relative(j.dir, file))
	}
	return nil
}

func rewrite(file string, drop, add []baseline.Entry) (total int, err error) {
	var old baseline.Baseline
	if project.Exists(file) {
		if old, err = baseline.Read(file); err != nil {
			return 0, err
		}
	}
	entries := append(baseline.Without(old.Entries(), drop), add...)
	return len(entries), baseline.Write(file, entries)
}

// staleEntries returns the entries that no longer match, for each baseline in use.
func (j *job) staleEntries(results []*suite.Result) map[string][]baseline.Entry {
	stale := map[string][]baseline.Entry{}
	checked := map[string]bool{}
	for _, result := range results {
		checked[result.Place.Package] = true
	}
	seenRoots := map[string]bool{}
	for _, result := range results {
		file, place := result.BaselineFile, result.Place
		if file == "" {
			continue
		}
		stale[file] = append(stale[file], result.Stale...)
		if !place.Main || seenRoots[place.Root] {
			continue
		}
		seenRoots[place.Root] = true
		// The analysis has read both already.
		policy, _ := j.settings.For(place.Root)
		accepted, _ := policy.Baseline()
		for _, entry := range accepted.Entries() {
			if !checked[entry.Package] && j.isDeleted(entry, place) {
				stale[file] = append(stale[file], entry)
			}
		}
	}
	return stale
}

// isDeleted reports whether the entry's file is gone from a part of the module that the patterns cover.
func (j *job) isDeleted(entry baseline.Entry, module project.Place) bool {
	below, ok := strings.CutPrefix(entry.Package, module.Module)
	if entry.Module != module.Module || !ok {
		return false
	}
	file := filepath.Join(module.Root, below, entry.File)
	externalTest := filepath.Join(module.Root, strings.TrimSuffix(below, "_test"), entry.File)
	return !project.Exists(file) && !project.Exists(externalTest) && j.covers(file)
}
