package suite

import (
	"path/filepath"
	"slices"

	"github.com/poolvet/poolvet/internal/baseline"
	"github.com/poolvet/poolvet/internal/project"
)

// applyBaseline marks the findings that the baseline accepts, and notes which of its entries were used.
func (c *checker) applyBaseline() error {
	accepted, err := c.policy.Baseline()
	if err != nil {
		return err
	}
	checked := map[string]bool{}
	for _, file := range c.files {
		checked[filepath.Base(file.name)] = file.reportable
	}
	// An entry for a file of another OS, or for a rule that is off, is neither used nor stale.
	entries := slices.DeleteFunc(slices.Clone(accepted[c.place.Package]), func(e baseline.Entry) bool {
		r := c.ruleNamed(e.Rule)
		return r == nil || !c.policy.Enabled(r) || !checked[e.File] && project.Exists(filepath.Join(c.place.Dir, e.File))
	})
	var open []*Finding
	var keys []baseline.Entry
	for i := range c.result.Findings {
		if f := &c.result.Findings[i]; f.Status == Reported {
			open, keys = append(open, f), append(keys, f.Entry)
		}
	}
	isAccepted, stale := baseline.Match(entries, keys)
	for i, f := range open {
		if isAccepted[i] {
			f.Status = Baselined
		}
	}
	c.result.Matched, c.result.Stale = baseline.Without(entries, stale), stale
	return nil
}
