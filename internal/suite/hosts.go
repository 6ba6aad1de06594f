package suite

import (
	"github.com/poolvet/poolvet/internal/load"
	"github.com/poolvet/poolvet/internal/project"
	"github.com/poolvet/poolvet/internal/rule"
	"github.com/poolvet/poolvet/internal/settings"
)

// Inline returns a host that takes its settings from s, and from no file.
func Inline(rules []*rule.Rule, s settings.Settings) (Host, error) {
	source := &settings.Source{Rules: rules, Inline: &s}
	policy, err := source.For(".")
	return Host{
		Settings:   source,
		Summarizes: func(p project.Place) bool { return p.FirstParty || policy.Options.Follows(p.Module) },
	}, err
}

// LoadConfig has the loader run the suite. The caller adds what to load.
func (h Host) LoadConfig() load.Config {
	// The loader analyses only the packages that need a model.
	h.Summarizes = func(project.Place) bool { return true }
	return load.Config{
		Analyzer: h.Analyzer(),
		Scope: func(place project.Place) (load.Scope, error) {
			policy, err := h.Settings.For(place.Root)
			if err != nil {
				return load.Scope{}, err
			}
			return load.Scope{Tests: policy.Options.Tests, Follows: policy.Options.Follows}, nil
		},
	}
}
