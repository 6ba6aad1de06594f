package cli

import (
	"fmt"
	"strings"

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

func count(n int, one, many string) string {
	switch n {
	case 0:
		return "no " + many
	case 1:
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
