package suite

import (
	"cmp"
	"go/token"
	"path/filepath"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/internal/baseline"
	"github.com/poolvet/poolvet/internal/fix"
	"github.com/poolvet/poolvet/internal/inventory"
	"github.com/poolvet/poolvet/internal/project"
	"github.com/poolvet/poolvet/internal/rule"
)

// A Result is what the command keeps of a package. It refers to no syntax or
// types, so that those can be freed.
type Result struct {
	Place    project.Place
	Findings []Finding // of every status, in source order
	// Inventory is nil unless the host asks for it, and so is Unread: the likely launchers that it lacks, once for each call.
	Inventory []inventory.Item
	Unread    []string
	// Libraries are the packages of the settings' rows that this one is or depends on.
	Libraries []string

	BaselineFile string
	// Matched and Stale are the baseline's entries that this run could judge.
	Matched, Stale []baseline.Entry
}

// A Status says whether a finding is shown, or why not.
type Status uint8

// The statuses.
const (
	Reported   Status = iota
	Suppressed        // by a directive or //nolint
	Excluded          // by the settings
	Baselined
)

func (s Status) String() string {
	return [...]string{Reported: "reported", Suppressed: "suppressed", Excluded: "excluded", Baselined: "baselined"}[s]
}

// A Finding is a rule's finding, placed and judged.
type Finding struct {
	Rule       *rule.Rule
	Severity   rule.Severity
	Fails      bool // is at or above fail-on
	Status     Status
	Start, End token.Position
	Message    string         // without the rule's name
	Entry      baseline.Entry // what identifies it as lines move
	// Ordinal counts the earlier findings of the same rule in the same function.
	Ordinal int
	Fix     fix.Fix

	diagnostic analysis.Diagnostic
}

// Compare orders findings by file, position and rule.
func Compare(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(filepath.ToSlash(a.Start.Filename), filepath.ToSlash(b.Start.Filename)),
		cmp.Compare(a.Start.Line, b.Start.Line),
		cmp.Compare(a.Start.Column, b.Start.Column),
		cmp.Compare(a.Rule.Name, b.Rule.Name),
		cmp.Compare(a.Message, b.Message),
	)
}
