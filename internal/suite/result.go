package suite

import (
	"go/token"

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
	// Inventory is nil unless the host asks for it.
	Inventory []inventory.Item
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
