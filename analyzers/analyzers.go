// Package analyzers is the poolvet suite, for any driver of go/analysis.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/internal/settings"
	"github.com/poolvet/poolvet/internal/suite"
)

// Settings and its parts mirror the keys of .poolvet.yml. Baseline must be empty.
type (
	Settings  = settings.Settings
	Exclusion = settings.Exclusion
	Library   = settings.Library
)

// Analyzer runs every rule with the default settings, and reads no settings file.
var Analyzer, _ = New(Settings{}) // the defaults are valid

// New returns the suite with the given settings.
func New(s Settings) (*analysis.Analyzer, error) {
	host, err := suite.Inline(Rules, s)
	if err != nil {
		return nil, err
	}
	return host.Analyzer(), nil
}
