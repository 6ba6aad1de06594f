package settings

import (
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/rule"
	"github.com/poolvet/poolvet/internal/spell"
)

// RuleNamed finds a rule by a name that a user typed.
func RuleNamed(rules []*rule.Rule, name string) (*rule.Rule, error) {
	names := make([]string, len(rules))
	for i, r := range rules {
		names[i] = r.Name
	}
	name, err := spell.Choose("rule", name, names)
	if err != nil {
		return nil, err
	}
	return rules[slices.Index(names, name)], nil
}

type ruleList []*rule.Rule

func (rules ruleList) named(names List) ([]*rule.Rule, error) {
	groups, err := each(names, func(name string) ([]*rule.Rule, error) {
		if isAll(name) {
			return rules, nil
		}
		r, err := RuleNamed(rules, name)
		return []*rule.Rule{r}, err
	})
	return slices.Concat(groups...), err
}

func isAll(name string) bool { return strings.EqualFold(name, "all") }

func (l *List) hasAll() bool { return slices.ContainsFunc(*l, isAll) }
