package settings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"github.com/poolvet/poolvet/internal/baseline"
	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/project"
	"github.com/poolvet/poolvet/internal/rule"
	"github.com/poolvet/poolvet/internal/spell"
	"github.com/poolvet/poolvet/internal/yamlfile"
)

// A Policy is checked settings, with the flags applied.
type Policy struct {
	File         string        // the settings file, or ""
	Options      model.Options // Follows covers the follow key alone
	BaselineFile string        // an absolute path, or ""
	// Baseline reads BaselineFile, once.
	Baseline func() (baseline.Baseline, error)

	dir        string // of File
	doc        *yamlfile.Document
	enabled    map[*rule.Rule]bool
	severity   map[*rule.Rule]rule.Severity
	failOn     rule.Severity
	exclusions []exclusion
	follow     []string
	rows       []catalog.Row
}

// Enabled reports whether the rule runs.
func (p *Policy) Enabled(r *rule.Rule) bool { return p.enabled[r] }

// Severity returns the level of a finding of r.
func (p *Policy) Severity(r *rule.Rule, f rule.Finding) rule.Severity {
	if f.Mild {
		return cmp.Or(p.severity[r], rule.Warning)
	}
	return cmp.Or(p.severity[r], r.Severity)
}

// Fails reports whether a finding of that level fails the run.
func (p *Policy) Fails(level rule.Severity) bool {
	return level == rule.Error || p.failOn != rule.Error
}

// Excludes reports whether r is silenced in a file of the module at root. Globs
// start at the settings' folder if the module is in it, and else at root.
func (p *Policy) Excludes(r *rule.Rule, root, file string) bool {
	if _, ok := project.Within(p.dir, root); ok {
		root = p.dir
	}
	relative, ok := project.Within(root, file)
	return ok && slices.ContainsFunc(p.exclusions, func(e exclusion) bool { return e.covers(r, relative) })
}

func (s Settings) compile(rules ruleList) (*Policy, error) {
	p := &Policy{Options: model.DefaultOptions(), enabled: map[*rule.Rule]bool{}, severity: map[*rule.Rule]rule.Severity{}}
	for _, r := range rules {
		p.enabled[r] = !r.Off
	}
	var exclusionErr, libraryErr, followErr error
	p.exclusions, exclusionErr = each(s.Exclude, func(e Exclusion) (exclusion, error) { return e.compile(rules) })
	p.rows, libraryErr = each(s.Libraries, Library.row)
	p.follow, followErr = each(s.Follow, followPattern)

	if len(p.rows) > 0 {
		p.Options.Catalog = catalog.New(p.rows...)
	}
	p.Options.Tests, p.Options.Strict = s.Tests, s.Strict
	patterns := strings.Join(p.follow, ",")
	p.Options.Follows = func(path string) bool { return path != "" && module.MatchPrefixPatterns(patterns, path) }
	return p, cmp.Or(
		p.switchRules(rules, s.Enable, s.Disable),
		yamlfile.At(p.setSeverities(rules, s.Severity), "severity"),
		p.setFailOn(s.FailOn),
		yamlfile.At(exclusionErr, "exclude"),
		yamlfile.At(followErr, "follow"),
		yamlfile.At(setThreshold(&p.Options.MaxWorkers, s.MaxWorkers), "max-workers"),
		yamlfile.At(setThreshold(&p.Options.MaxQueue, s.MaxQueue), "max-queue"),
		yamlfile.At(libraryErr, "libraries"),
	)
}

func (p *Policy) override(rules ruleList, flags Overrides) error {
	if flags.Tests != nil {
		p.Options.Tests = *flags.Tests
	}
	p.BaselineFile = cmp.Or(flags.Baseline, p.BaselineFile)
	if err := cmp.Or(p.switchRules(rules, flags.Enable, flags.Disable), p.setFailOn(flags.FailOn)); err != nil {
		return fmt.Errorf("-%w", err)
	}
	return nil
}

var levels = []rule.Severity{rule.Warning, rule.Error}

func (p *Policy) setSeverities(rules ruleList, byName map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		r, err := RuleNamed(rules, name)
		if err == nil {
			p.severity[r], err = spell.Choose("level", byName[name], levels)
		}
		if err != nil {
			return yamlfile.At(err, name)
		}
	}
	return nil
}

func (p *Policy) setFailOn(level string) (err error) {
	if level != "" {
		p.failOn, err = spell.Choose("level", level, levels)
	}
	return yamlfile.At(err, "fail-on")
}

func setThreshold(threshold *int64, value int64) error {
	if value < 0 {
		return errors.New("must not be negative")
	}
	*threshold = cmp.Or(value, *threshold)
	return nil
}

// each converts the items of a list, and marks an error with its item's index.
func each[List ~[]In, In, Out any](items List, convert func(In) (Out, error)) (converted []Out, err error) {
	for i, item := range items {
		out, err := convert(item)
		if err != nil {
			return nil, yamlfile.At(err, strconv.Itoa(i))
		}
		converted = append(converted, out)
	}
	return converted, nil
}
