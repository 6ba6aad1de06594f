package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/poolvet/poolvet/analyzers/rawgo"
	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/fix"
	"github.com/poolvet/poolvet/internal/output"
	"github.com/poolvet/poolvet/internal/project"
	"github.com/poolvet/poolvet/internal/suite"
)

// fixesOf returns the fixes of the findings of a status.
func fixesOf(results []*suite.Result, status suite.Status) (fixes []fix.Fix) {
	for _, f := range findings(results, status) {
		if len(f.Fix) > 0 {
			fixes = append(fixes, f.Fix)
		}
	}
	return fixes
}

// sayOfFixes says that there are fixes or, to one who asked for them, what holds others back.
func (j *job) sayOfFixes(asked checkFlags, results []*suite.Result) {
	offered := len(fixesOf(results, suite.Reported))
	if !asked.fix && !asked.diff {
		if offered > 0 {
			j.say("%s; -diff shows what -fix would change", count(offered, "finding has a fix", "findings have a fix"))
		}
		return
	}
	if asked.diff && offered == 0 {
		j.say("no fixes to show")
	}
	if held := len(fixesOf(results, suite.Baselined)); held > 0 {
		j.say("the baseline holds back %s; -fix changes only what is reported", count(held, "fix", "fixes"))
	}
	if slices.ContainsFunc(results, lacksPoolkit) {
		j.say("rawgo has fixes only where go.mod requires %s directly, and any vendor folder holds it", catalog.PoolkitPath)
	}
}

func lacksPoolkit(result *suite.Result) bool {
	hasRawGo := slices.ContainsFunc(result.Findings, func(f suite.Finding) bool { return f.Rule == rawgo.Rule && f.Status == suite.Reported })
	return hasRawGo && result.Place.Main && !project.CanImport(result.Place.Root, catalog.PoolkitPath)
}

func (j *job) printDiff(results []*suite.Result) error {
	changes, _, err := fix.Plan(fixesOf(results, suite.Reported))
	for _, change := range changes {
		name := filepath.ToSlash(output.Relative(j.dir, change.File))
		_, writeErr := j.stdout.Write(diff.Diff("a/"+name, change.Old, "b/"+name, change.New))
		err = errors.Join(err, writeErr)
	}
	return err
}

// applyFixes fixes and checks again, in rounds while fixes overlap, and returns
// the last results. If anything fails, it restores every file.
func (j *job) applyFixes(results []*suite.Result) ([]*suite.Result, error) {
	const maxRounds = 10
	var written []fix.Change
	applied := 0
	for range maxRounds {
		fixes := fixesOf(results, suite.Reported)
		changes, taken, err := fix.Plan(fixes)
		if err == nil {
			err = fix.Apply(changes)
		}
		if err == nil && taken > 0 {
			written = append(written, changes...)
			results, err = j.analyse()
		}
		if err != nil {
			if undoErr := fix.Undo(written); undoErr != nil {
				return nil, fmt.Errorf("%w\n-fix failed, and could not restore the files: %w", err, undoErr)
			}
			return nil, fmt.Errorf("%w\n-fix failed, and left every file as it was", err)
		}
		if applied += taken; taken == len(fixes) {
			break
		}
	}
	j.say("applied %s", count(applied, "fix", "fixes"))
	return results, nil
}
