package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/poolvet/poolvet/internal/fix"
	"github.com/poolvet/poolvet/internal/output"
	"github.com/poolvet/poolvet/internal/suite"
)

// offeredFixes returns the fixes of the reported findings.
func offeredFixes(results []*suite.Result) (fixes []fix.Fix) {
	for _, f := range findings(results, suite.Reported) {
		if len(f.Fix) > 0 {
			fixes = append(fixes, f.Fix)
		}
	}
	return fixes
}

func (j *job) printDiff(results []*suite.Result) error {
	changes, _, err := fix.Plan(offeredFixes(results))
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
		fixes := offeredFixes(results)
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
