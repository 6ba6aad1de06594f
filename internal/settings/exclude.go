package settings

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/poolvet/poolvet/internal/rule"
	"github.com/poolvet/poolvet/internal/yamlfile"
)

// An Exclusion silences some rules, or all, in the files and folders that match a glob.
type Exclusion struct {
	Path  string `yaml:"path"`
	Rules List   `yaml:"rules"`
}

// UnmarshalYAML accepts a bare glob as well as the keys.
func (e *Exclusion) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&e.Path)
	}
	type keysOnly Exclusion
	return node.Decode((*keysOnly)(e))
}

// Exclusions is a list of exclusions.
type Exclusions []Exclusion

// UnmarshalYAML accepts a single glob as well as a list.
func (e *Exclusions) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*e = Exclusions{{Path: node.Value}}
		return nil
	}
	return node.Decode((*[]Exclusion)(e))
}

type exclusion struct {
	glob  string
	rules []*rule.Rule // nil for all
}

func (e Exclusion) compile(rules ruleList) (exclusion, error) {
	glob := forwardSlashes(e.Path)
	if glob == "" {
		return exclusion{}, errors.New("an entry needs a path")
	}
	if !strings.Contains(glob, "/") && strings.Contains(glob, "*") {
		glob = "**/" + glob
	}
	// The second half makes a folder stand for all below it.
	glob = path.Join(strings.TrimPrefix(strings.ReplaceAll(glob, "...", "**"), "/"), "**")
	if !doublestar.ValidatePattern(glob) || strings.HasPrefix(glob, "../") {
		return exclusion{}, fmt.Errorf("%q is not a glob of paths below the settings' folder", e.Path)
	}
	named, err := rules.named(e.Rules)
	return exclusion{glob, named}, yamlfile.At(err, "rules")
}

func (e exclusion) covers(r *rule.Rule, relativePath string) bool {
	return (e.rules == nil || slices.Contains(e.rules, r)) && doublestar.MatchUnvalidated(e.glob, relativePath)
}
